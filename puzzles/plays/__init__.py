"""Counting how the published puzzles are played, and reading the counts."""
