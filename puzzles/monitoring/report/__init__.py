"""One page of plots on how a run of puzzles turns out."""
