"""Which words are forms of a lemma, and which of those are ordinary. One module a language."""

from pathlib import Path

from tools.lexicons.draft import Draft
from tools.lexicons.grammar.common import Grammar
from tools.lexicons.grammar.english import English
from tools.lexicons.grammar.french import French
from tools.lexicons.grammar.german import German
from tools.lexicons.grammar.spanish import Spanish
from tools.lexicons.grammar.swedish import Swedish

GRAMMARS = {"de": German, "en": English, "es": Spanish, "fr": French, "sv": Swedish}


def grammar_of(draft: Draft, folder: Path) -> Grammar:
    return GRAMMARS.get(folder.name.partition("-")[0], Grammar)(draft, folder)
