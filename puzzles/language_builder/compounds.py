"""Find compounds in real use that a dictionary accepts by rule without listing them."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from puzzles.language_builder.draft import Draft
from puzzles.language_builder.packages import run
from puzzles.language_builder.recipe import BuildError, Compounds
from puzzles.words.rarity import corpus_zipfs


def likely_compounds(draft: Draft, rules: Compounds, language: str) -> set[str]:
    """Unlisted words of the corpus that split into two listed words, and are no known name.

    Hunspell joins parts of a single letter, which lets most typing errors through. Hence this second test.
    """
    # The corpus is case-folded, so the parts give the spelling back: the ß of Straße, and its capital.
    words = {spelling.casefold(): spelling for spelling in sorted(draft.levels)}
    firsts = {
        word.removesuffix(end): words[word].removesuffix(end) for word in words for end in rules.dropped
    }
    firsts |= words
    capitalised = {spelling.casefold() for spelling in draft.levels if not spelling.islower()}

    def spellings(word: str) -> Iterator[str]:
        for link in rules.links:
            for at in range(rules.min_part + len(link), len(word) - rules.min_part + 1):
                last, first = words.get(word[at:]), firsts.get(word[: at - len(link)])
                if last and first and word[:at].endswith(link):
                    joined = (first + link + last).lower()
                    yield joined
                    if word[at:] in capitalised:
                        yield joined.capitalize()

    return {
        spelling
        for word, zipf in corpus_zipfs(language).items()
        if zipf >= rules.min_zipf and word not in words and word not in draft.names
        for spelling in spellings(word)
    }


def require_hunspell() -> None:
    if shutil.which("hunspell") is None:
        raise BuildError(
            "[compounds] and [nouns] need the program `hunspell`, which is not on PATH. Install it with "
            "`apt install hunspell`, `brew install hunspell` or `conda install -c conda-forge hunspell`."
        )


def spelled_right(words: Iterable[str], affixes: bytes, stems: bytes) -> set[str]:
    """The words that the program `hunspell` accepts with this dictionary."""
    asked = set(words)
    with tempfile.TemporaryDirectory() as scratch:
        base = Path(scratch, "index")
        base.with_suffix(".aff").write_bytes(affixes)
        base.with_suffix(".dic").write_bytes(stems)
        personal = Path(scratch, "none")  # so that the developer's own word list has no say
        command = ["hunspell", "-d", str(base), "-p", str(personal), "-i", "utf-8", "-G"]
        right = run(command, stdin="\n".join(sorted(asked)).encode())
    return asked.intersection(right.decode().split())
