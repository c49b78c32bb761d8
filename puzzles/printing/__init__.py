"""Puzzles for a page designer: PDF, SVG and ipuz. Nothing here touches the bucket."""
