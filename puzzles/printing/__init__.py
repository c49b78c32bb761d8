"""Puzzles for a page designer: PDF, SVG, PNG, ipuz and email. Nothing here touches the bucket."""
