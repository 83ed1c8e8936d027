"""Rule-based post-editing of Czech machine translation."""

BLOCK_MODULES = (
    "tokens",
    "casing",
    "repairs",
    "verbs",
    "cases",
    "negation",
    "tense",
    "valency",
    "agreement",
    "pronouns",
    "order",
    "punctuation",
    "surface",
)
