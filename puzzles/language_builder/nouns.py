"""Tell common nouns from names in a language that capitalises both."""

import csv
import io
import re
from dataclasses import dataclass

from puzzles.language_builder.draft import Draft
from puzzles.language_builder.recipe import NounTable

SHORTEST_PART = 4


@dataclass(frozen=True)
class Nouns:
    common: frozenset[str]
    proper: frozenset[str]
    forms: dict[str, set[str]]
    """Of each common noun."""
    plurals: dict[str, set[str]]

    def has_stem(self, stem: str, draft: Draft) -> bool:
        """Whether a capitalised stem of the spelling dictionary is a common noun."""
        if stem in self.common:
            return True
        # A verb used as a noun, such as *Ächten*, carries the rule that gives *Ächtung*.
        return stem not in self.proper and (stem.lower() in draft.levels or self._ends_in_noun(stem))

    def has_form(self, form: str, draft: Draft) -> bool:
        """Whether a form of such a stem is worth listing: not *Bayerns*, a name, nor *Ächten*, a verb."""
        return form in self.common or (form not in self.proper and form.lower() not in draft.levels)

    def _ends_in_noun(self, spelling: str) -> bool:
        """Whether this looks like a compound, as *Talmulde* does."""
        tails = (spelling[at:] for at in range(SHORTEST_PART - 1, len(spelling) - SHORTEST_PART + 1))
        return any(tail.capitalize() in self.common for tail in tails)


def read_nouns(table: NounTable, text: str) -> Nouns:
    rows = csv.reader(io.StringIO(text))
    header = next(rows)
    kind = header.index(table.kind_column)
    columns = [at for at, name in enumerate(header) if re.fullmatch(table.form_columns, name)]
    plural_columns = [at for at in columns if re.fullmatch(table.plural_columns, header[at])]
    proper: set[str] = set()
    forms: dict[str, set[str]] = {}
    plurals: dict[str, set[str]] = {}
    for row in rows:
        written, lemma = {row[at] for at in columns if row[at]}, row[columns[0]]
        if row[kind] in table.common_kinds:
            forms.setdefault(lemma, set()).update(written)
            plurals.setdefault(lemma, set()).update(row[at] for at in plural_columns if row[at])
        else:
            proper |= written
    return Nouns(frozenset().union(*forms.values()), frozenset(proper), forms, plurals)
