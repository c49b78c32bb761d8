"""Expand a Hunspell dictionary into the words it lists: stems with their prefixes and suffixes.

Hunspell itself only answers whether a given word is right, and its `unmunch` knows neither Unicode flags nor
stacked suffixes. Compounds are left to `compounds.py`, and `affix_options.py` warns of what is not read here.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

from puzzles.errors import quoted
from puzzles.language_builder.recipe import BuildError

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
        lines = (re.findall(r"[^ \t\r]+", line) for line in affix_text.split("\n"))
        rows = [row for row in lines if row and not row[0].startswith("#")]
        self.options = {row[0]: row[1] if len(row) > 1 else "" for row in rows}
        """Every keyword of the affix file, with its last value."""
        if "PSEUDOROOT" in self.options:  # its former name
            self.options.setdefault("NEEDAFFIX", self.options["PSEUDOROOT"])
        if "COMPLEXPREFIXES" in self.options:
            raise BuildError(
                "the dictionary stacks prefixes (COMPLEXPREFIXES), which the build cannot expand. "
                "Take the words from a plain list, under [[lists]]."
            )
        if self.options.get("FLAG", "long") not in ("long", "num", "UTF-8"):
            raise BuildError(f"the affix file has FLAG {quoted(self.options['FLAG'])}, which Hunspell lacks")
        self._aliases = [row[1] if len(row) > 1 else "" for row in rows if row[0] == "AF"][1:]
        self._ignored = dict.fromkeys(map(ord, self.options.get("IGNORE", "")))
        self.conversions = {
            kind: {row[1]: row[2] for row in rows if row[0] == kind and len(row) > 2 and row[2][0] != "#"}
            for kind in ("ICONV", "OCONV")
        }
        self.written = _converter(self.conversions["OCONV"])
        """From the dictionary's inner spelling to the one that people write: `hĳ` is `hij`."""
        self.miscounted: list[str] = []
        """The affix classes that have more or fewer rules than their headers say."""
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
        if "FORBIDWARN" in self.options and self._has(stem.flags, "WARN"):
            return
        for form in self._affixed(stem):
            if form.spelling not in self._forbidden and self._is_complete(stem, form.affixes):
                yield Form(self.written(form.spelling), form.affixes)

    def affixes(self) -> Iterator[Affix]:
        return chain(*self._prefixes.values(), *self._suffixes.values())

    def skip(self, flags: list[str]) -> None:
        """From now on, these affixes make no words."""
        if lacking := set(flags) - self.affix_flags:
            raise BuildError(f"skipped_flags has {quoted(min(lacking))}, which is the flag of no affix")
        for flag in flags:
            self._prefixes.pop(flag, None)
            self._suffixes.pop(flag, None)

    def stripped_whole(self) -> Iterator[str]:
        """The stems that a rule replaces altogether. Hunspell allows that only under FULLSTRIP."""
        rules = chain(*self._prefixes.values(), *self._suffixes.values())
        strips = {(affix.strip, affix.flag) for affix in rules if affix.strip and affix.apply(affix.strip)}
        words = {word for word, _ in strips}
        for word, flags in self.stems:
            if word in words and any((word, flag) in strips for flag in flags):
                yield self.written(word)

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
        return self.options.get(option) in flags

    def _read_flags(self, text: str) -> Flags:
        if self._aliases and text:
            number = text.split()[0]
            if not (number.isdecimal() and 0 < int(number) <= len(self._aliases)):
                raise BuildError(f"the dictionary uses the flags {quoted(text)}, which no AF line defines")
            text = self._aliases[int(number) - 1]
        match self.options.get("FLAG"):
            case "long":
                return frozenset(re.findall("..", text))
            case "num":
                return frozenset(re.findall(r"\d+", text))
            case _:
                return frozenset(text)

    def _read_affixes(self, rows: list[list[str]], kind: str) -> dict[str, list[Affix]]:
        combines: dict[str, bool] = {}
        to_come: dict[str, int] = {}
        affixes = defaultdict(list)
        for row in (row for row in rows if row[0] == kind):
            try:
                _, flag, strip, added, *rest = row
                # A class may come in several blocks, each under a header of its own.
                if flag not in combines or (not to_come[flag] and strip in "YN" and added.isdigit()):
                    combines[flag], to_come[flag] = strip == "Y", int(added)
                    continue
                condition = re.compile(_pattern(rest[0] if rest else ".") + ("$" if kind == "SFX" else ""))
            except (ValueError, re.error):
                raise BuildError(f"the affix file has a faulty line: {quoted(' '.join(row))}") from None
            to_come[flag] -= 1
            add, _, then = added.partition("/")
            affixes[flag].append(
                Affix(
                    flag=flag,
                    is_prefix=kind == "PFX",
                    combines=combines[flag],
                    strip="" if strip == "0" else strip,
                    add="" if add == "0" else add.translate(self._ignored),
                    condition=condition,
                    then=self._read_flags(then),
                )
            )
        self.miscounted += [f"{kind} {flag}" for flag, count in to_come.items() if count]
        return dict(affixes)

    def _read_stems(self, text: str) -> Iterator[Stem]:
        count, *lines = text.split("\n")
        if not count.strip()[:1].isdigit():
            raise BuildError(f"a .dic file starts with its number of words, not with {quoted(count)}")
        for line in lines:
            entry = re.split(r"\t| \w\w:", line)[0].strip()  # a tab or a `po:` field starts the notes
            spelling, *flags = re.split(r"(?<!\\)/", entry, maxsplit=1)
            if spelling and not spelling.startswith("#"):
                spelling = spelling.replace("\\/", "/").translate(self._ignored)
                yield Stem(spelling, self._read_flags("".join(flags)))


def read_dictionary(affixes: bytes, stems: bytes) -> Dictionary:
    """The `.aff` file's SET line names the encoding of both files."""
    affixes, stems = affixes.removeprefix(codecs.BOM_UTF8), stems.removeprefix(codecs.BOM_UTF8)
    named = re.search(rb"^SET\s+(?:microsoft-)?(\S+)", affixes, re.MULTILINE)
    encoding = named[1].decode("latin-1") if named else "ISO8859-1"
    try:
        # Comments are often left in an older encoding.
        texts = re.sub(rb"(?m)^#.*", b"", affixes).decode(encoding), stems.decode(encoding)
    except LookupError:
        raise BuildError(f"the dictionary is in {quoted(encoding)}, which the build cannot read") from None
    except UnicodeDecodeError as error:
        raise BuildError(f"the dictionary is not in {encoding}, as its affix file says: {error}") from None
    return Dictionary(*texts)


def _converter(table: dict[str, str]) -> Callable[[str], str]:
    """The longest pattern wins. A `_` ties a pattern to the word's start or end, and is a space elsewhere."""
    if not table:
        return str
    patterns = sorted(table, key=lambda pattern: (-len(pattern.strip("_")), -len(pattern)))
    found = re.compile(
        "|".join(
            f"({'^' * text.startswith('_')}{re.escape(text.strip('_'))}{'$' * text.endswith('_')})"
            for text in patterns
        )
    )
    replacements = [table[pattern].replace("_", " ") for pattern in patterns]
    return partial(found.sub, lambda match: replacements[(match.lastindex or 1) - 1])


def _attach(form: Form, flags: Flags, affixes: dict[str, list[Affix]]) -> Iterator[Form]:
    for flag in flags:
        for affix in affixes.get(flag, ()):
            if spelling := affix.apply(form.spelling):
                yield Form(spelling, (*form.affixes, affix))


def _pattern(condition: str) -> str:
    """Conditions know only `.`, `[...]` and `[^...]`; any other sign stands for itself."""
    return re.sub(
        r"(\[\^?)([^]]*)]|[^.[]",
        lambda part: f"{part[1]}{re.escape(part[2])}]" if part[1] else re.escape(part[0]),
        condition,
    )
