"""What a series for children makes of a theme."""

from puzzles.words.themes import Theme
from puzzles.words.vocabulary import load_vocabulary

FEWEST_WORDS = 10


def for_children(theme: Theme, language: str) -> Theme | None:
    """The theme with only the words that children know, or None if it is one for adults.

    A feast is everyone's, so an occasion's theme that names no such words goes by the children's word list.
    """
    known = theme.children
    if theme.occasion and not known:
        vocabulary = load_vocabulary(language)
        listed = (word.word for word in theme.words if word.word in vocabulary.lexicon)
        known = tuple(word for word in listed if vocabulary.for_children[vocabulary.lexicon.find(word)])
        known = known if len(known) >= FEWEST_WORDS else ()
    if not known:
        return None
    spangrams = tuple(word for word in theme.spangrams if word.word in known) or theme.spangrams
    words = tuple(word for word in theme.words if word.word in known)
    return theme.model_copy(update={"spangrams": spangrams, "words": words, "children": known})
