"""Which words are forms of a lemma, and which of those are ordinary. One module a language."""

from pathlib import Path

from puzzles.language_builder.draft import Draft
from puzzles.language_builder.grammar.common import Grammar
from puzzles.language_builder.grammar.english import English
from puzzles.language_builder.grammar.french import French
from puzzles.language_builder.grammar.german import German
from puzzles.language_builder.grammar.spanish import Spanish
from puzzles.language_builder.grammar.swedish import Swedish

GRAMMARS = {"de": German, "en": English, "es": Spanish, "fr": French, "sv": Swedish}


def grammar_of(draft: Draft, folder: Path) -> Grammar:
    return GRAMMARS.get(folder.name.partition("-")[0], Grammar)(draft, folder)
