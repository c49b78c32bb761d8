"""Which words are forms of a lemma, and which of those are ordinary.

One module a language, named for it in English, as its class is: `german.py` holds `German`.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from babel import Locale

from puzzles.language_builder.draft import Draft
from puzzles.language_builder.grammar.common import Grammar


def grammar_class(code: str) -> type[Grammar]:
    """A regional edition has its language's grammar, and a language without a module has the common one."""
    name = Locale("en").languages.get(code.partition("-")[0].lower(), "")
    module = f"{__name__}.{name.lower()}"
    if not name.isidentifier() or not find_spec(module):
        return Grammar
    grammar: type[Grammar] = getattr(import_module(module), name)
    return grammar


def grammar_of(draft: Draft, folder: Path) -> Grammar:
    return grammar_class(folder.name)(draft, folder)
