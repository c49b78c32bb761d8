"""Rebuild and survey the built-in word lists. The work is done in `puzzles.language_builder`."""
