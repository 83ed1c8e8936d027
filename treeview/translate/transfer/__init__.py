"""From an English t-tree to a Czech one."""

BLOCK_MODULES = (
    *("copying", "phrases", "numbers", "rules", "formemes", "lemmas", "search"),
    *("repairs", "names", "clauses", "grammatemes", "pronouns", "order"),
)
