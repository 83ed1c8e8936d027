"""The panel that scores translations, and what switching a block does to them."""
