"""Expand a Hunspell dictionary into the words it lists: stems with their prefixes and suffixes.

Hunspell itself only answers whether a given word is right, and its `unmunch` knows neither Unicode flags nor
stacked suffixes. Compounds are left to `compounds.py`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

Flags = frozenset[str]


@dataclass(frozen=True)
class Affix:
    flag: str
    is_prefix: bool
    combines: bool
    strip: str
    add: str
    condition: re.Pattern[str]
    then: Flags
    """Flags that the affixed word gains, as in `ción/S`."""

    def apply(self, word: str) -> str | None:
        if self.is_prefix:
            if word.startswith(self.strip) and self.condition.match(word):
                return self.add + word[len(self.strip) :]
        elif word.endswith(self.strip) and self.condition.search(word):
            return word[: len(word) - len(self.strip)] + self.add
        return None


class Stem(NamedTuple):
    spelling: str
    flags: Flags


class Form(NamedTuple):
    spelling: str
    affixes: tuple[Affix, ...]


class Dictionary:
    """The text of a `.aff` file and of its `.dic` file."""

    def __init__(self, affix_text: str, stem_text: str) -> None:
        rows = [row for line in affix_text.splitlines() if (row := line.split())]
        self._options = {row[0]: row[1] for row in rows if len(row) > 1}
        self._aliases = [row[1] for row in rows if row[0] == "AF"][1:]
        self._prefixes = self._read_affixes(rows, "PFX")
        self._suffixes = self._read_affixes(rows, "SFX")
        self.affix_flags = frozenset(self._prefixes.keys() | self._suffixes.keys())
        self.stems = list(self._read_stems(stem_text))
        self._forbidden = {stem.spelling for stem in self.stems if self._has(stem.flags, "FORBIDDENWORD")}
        self._forbidden |= {
            form.spelling
            for stem in self.stems
            if self._has(stem.flags, "FORBIDDENWORD")
            for form in self._affixed(stem)
        } - {stem.spelling for stem in self.stems}

    def forms(self, stem: Stem) -> Iterator[Form]:
        """The words that one stem gives, itself included unless it cannot stand alone."""
        if self._has(stem.flags, "FORBIDDENWORD") or self._has(stem.flags, "ONLYINCOMPOUND"):
            return
        for form in self._affixed(stem):
            if form.spelling not in self._forbidden and self._is_complete(stem, form.affixes):
                yield form

    def _affixed(self, stem: Stem) -> Iterator[Form]:
        bare = Form(stem.spelling, ())
        suffixed = [bare]
        for once in _attach(bare, stem.flags, self._suffixes):
            suffixed += [once, *_attach(once, once.affixes[0].then, self._suffixes)]
        yield from suffixed
        for form in suffixed:
            flags = stem.flags.union(*(suffix.then for suffix in form.affixes))
            for prefixed in _attach(form, flags, self._prefixes):
                if not form.affixes or all(affix.combines for affix in prefixed.affixes):
                    yield prefixed
        for prefixed in _attach(bare, stem.flags, self._prefixes):  # as in `kilo/S`, which brings its plural
            yield from _attach(prefixed, prefixed.affixes[0].then - stem.flags, self._suffixes)

    def _is_complete(self, stem: Stem, affixes: tuple[Affix, ...]) -> bool:
        if not affixes:
            return not self._has(stem.flags, "NEEDAFFIX")
        if not any(affix.then for affix in affixes):
            return True
        halves = {affix.is_prefix for affix in affixes if self._has(affix.then, "CIRCUMFIX")}
        return (
            len(halves) != 1
            and not any(self._has(affix.then, "ONLYINCOMPOUND") for affix in affixes)
            and not all(self._has(affix.then, "NEEDAFFIX") for affix in affixes)
        )

    def _has(self, flags: Flags, option: str) -> bool:
        return self._options.get(option) in flags

    def _read_flags(self, text: str) -> Flags:
        if self._aliases and text:
            text = self._aliases[int(text) - 1]
        match self._options.get("FLAG"):
            case "long":
                return frozenset(re.findall("..", text))
            case "num":
                return frozenset(re.findall(r"\d+", text))
            case _:
                return frozenset(text)

    def _read_affixes(self, rows: list[list[str]], kind: str) -> dict[str, list[Affix]]:
        combines: dict[str, bool] = {}
        affixes = defaultdict(list)
        for _, flag, strip, added, *rest in (row for row in rows if row[0] == kind):
            if flag not in combines:  # a flag's first line is its header
                combines[flag] = strip == "Y"
                continue
            add, _, then = added.partition("/")
            condition = _pattern(rest[0] if rest else ".") + ("$" if kind == "SFX" else "")
            affixes[flag].append(
                Affix(
                    flag=flag,
                    is_prefix=kind == "PFX",
                    combines=combines[flag],
                    strip="" if strip == "0" else strip,
                    add="" if add == "0" else add,
                    condition=re.compile(condition),
                    then=self._read_flags(then),
                )
            )
        return dict(affixes)

    def _read_stems(self, text: str) -> Iterator[Stem]:
        for line in text.splitlines()[1:]:  # the first line is a count
            entry = re.split(r"\t| \w\w:", line)[0].strip()  # a tab or a `po:` field starts the notes
            spelling, _, flags = entry.partition("/")
            if spelling and not spelling.startswith("#"):
                yield Stem(spelling, self._read_flags(flags))


def encoding_of(affixes: bytes) -> str:
    """What the `.aff` file's SET line names, which holds for the `.dic` file too."""
    named = re.search(rb"^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?(\S+)", affixes, re.MULTILINE)
    return named[1].decode() if named else "ISO8859-1"


def _attach(form: Form, flags: Flags, affixes: dict[str, list[Affix]]) -> Iterator[Form]:
    for flag in flags:
        for affix in affixes.get(flag, ()):
            if spelling := affix.apply(form.spelling):
                yield Form(spelling, (*form.affixes, affix))


def _pattern(condition: str) -> str:
    """Conditions know only `.`, `[...]` and `[^...]`; any other sign stands for itself."""
    return "".join(sign if sign in ".[]^" else re.escape(sign) for sign in condition)
