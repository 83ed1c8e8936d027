"""Two-step translation: phrases carry English into a middle language of Czech lemmas, which are then inflected."""

BLOCK_MODULES = ("blocks",)
