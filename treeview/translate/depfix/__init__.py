"""Rule-based post-editing of Czech machine translation."""

BLOCK_MODULES = (
    "roughness",
    "tokens",
    "numbers",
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
