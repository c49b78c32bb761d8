"""Puzzles for a page designer: PDF, SVG, PNG and ipuz. Nothing here touches the bucket."""
