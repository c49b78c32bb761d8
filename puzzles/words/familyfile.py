"""A language's `families.xz`: the forms of each lemma, folded, with lemmas that inflect alike on one line.

A line is the endings, a tab, and the stems that take them. The first ending makes the lemma, and each
ending and stem starts with a hyphen, since either may be empty: `-AR-A-ADO⇥-CANT-QUEM`.
"""

import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from pathlib import Path

from puzzles.errors import InputError
from puzzles.words.alphabet import Alphabet

FAMILY_FILE = "families.xz"
SHORT_STEM = 2
"""Thousands of families share so short a stem (*machen*, *gemacht*), so they are filed under each form."""


class Families:
    def __init__(self, text: str = "") -> None:
        self._by_stem: dict[str, list[list[str]]] = {}
        self._by_form: dict[str, list[list[str]]] = {}
        for line in text.splitlines():
            endings, stems = (part.split("-")[1:] for part in line.split("\t"))
            for stem in stems:
                if len(stem) > SHORT_STEM:
                    self._by_stem.setdefault(stem, []).append(endings)
                    continue
                family = [stem + ending for ending in endings]
                for form in family:
                    self._by_form.setdefault(form, []).append(family)

    def holding(self, word: str) -> Iterator[list[str]]:
        """Each family that has this folded word, with its lemma first."""
        yield from self._by_form.get(word, ())
        for cut in range(SHORT_STEM + 1, len(word) + 1):
            for endings in self._by_stem.get(word[:cut], ()):
                if word[cut:] in endings:
                    yield [word[:cut] + ending for ending in endings]


def read_families(path: Path) -> Families:
    try:
        return Families(lzma.decompress(path.read_bytes()).decode())
    except FileNotFoundError:
        return Families()
    except (OSError, lzma.LZMAError, ValueError):
        raise InputError(f"{path} is damaged: build or copy it again, or remove it") from None


def write_families(path: Path, alphabet: Alphabet, families: Iterable[tuple[str, set[str]]]) -> None:
    stems = defaultdict(set)
    for spelling, spellings in families:
        lemma = alphabet.try_fold(spelling)
        if lemma and (forms := sorted(set(map(alphabet.fold, spellings)) - {lemma})):
            stem = commonprefix([lemma, *forms])  # noqa: RUF071 (these are words, not paths)
            stems["".join(f"-{form[len(stem) :]}" for form in [lemma, *forms])].add(f"-{stem}")
    text = "".join(f"{endings}\t{''.join(sorted(stems[endings]))}\n" for endings in sorted(stems))
    path.write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))
