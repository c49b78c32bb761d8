"""Stored puzzles as a static site: pages, feeds and indexes."""
