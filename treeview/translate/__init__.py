"""Blocks, scenarios and their runner: analysis, transfer, synthesis and post-editing."""
