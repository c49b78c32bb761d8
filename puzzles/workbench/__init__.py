"""An editor's changes to puzzles and themes: trying them, saving them, and following them through."""
