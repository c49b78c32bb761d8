"""What a series for children makes of a theme."""

from puzzles.words.themes import Theme


def for_children(theme: Theme) -> Theme:
    """The theme with only the words that children know. A pinned one for adults stays whole."""
    spangrams, words = (
        tuple(word for word in part if word.word in theme.children) or part
        for part in (theme.spangrams, theme.words)
    )
    return theme.model_copy(update={"spangrams": spangrams, "words": words})
