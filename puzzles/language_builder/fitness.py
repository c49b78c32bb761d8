"""What still makes a language unfit to publish."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from puzzles.errors import InputError
from puzzles.language_builder.blocklists import TIERS, Drafter
from puzzles.language_builder.recipe import RECIPE_FILE
from puzzles.language_builder.suspects import REVIEWED_FILE, Suspects
from puzzles.language_builder.translation import english_strings, gaps_in
from puzzles.words.blocklist import load_blocklist
from puzzles.words.cache import load_lexicon
from puzzles.words.language import Language
from puzzles.words.proofreading import proofread
from puzzles.words.themes import load_themes
from puzzles.words.vocabulary import Vocabulary
from puzzles.words.wordfile import listed_words, word_file

FEWEST_FEATURED = 10_000
FEWEST_BLOCKED = {"banned": 100, "sensitive": 400}
"""Counts of forms, well under those of any built-in language."""
FEWEST_THEMES = 100
MOST_MISSING = 0.02
"""Of the common words. Some always seem to be missing, being names or chat spellings."""
ESSENTIAL_ZIPF = 5.5
DISMISS = f"List those that are right as they are in {REVIEWED_FILE}."


class Finding(NamedTuple):
    topic: str
    problem: str
    remedy: str = ""
    items: Sequence[str] = ()
    unfit: bool = True
    """False for mere advice."""


def findings(language: Language) -> list[Finding]:
    """A file that cannot be read is a finding too, and stops only the checks that need it."""
    found: list[Finding] = []

    def attempt(topic: str, check: Callable[[], Iterator[Finding]]) -> None:
        try:
            found.extend(check())
        except InputError as error:
            found.append(Finding(topic, str(error)))

    def with_words() -> Iterator[Finding]:
        vocabulary = read_vocabulary(language)
        attempt("words", lambda: _words(vocabulary))
        attempt("blocklist", lambda: _blocklists(vocabulary))
        yield from _theme_flaws(vocabulary)

    attempt("files", with_words)
    attempt("files", lambda: _themes(language))
    attempt("files", lambda: _strings(language))
    found += _credits(language)
    return list({(each.topic, each.problem): each for each in found}.values())


def read_vocabulary(language: Language) -> Vocabulary:
    return Vocabulary(language, load_lexicon(language), load_blocklist(language))


def _words(vocabulary: Vocabulary) -> Iterator[Finding]:
    language, suspects = vocabulary.language, Suspects(vocabulary)
    is_plain = word_file(language).suffix == ".txt"
    if (featured := int(vocabulary.featured.sum())) < FEWEST_FEATURED:
        yield Finding(
            "words",
            f"too few may be required: {featured:,}, where boggle and lexagons want {FEWEST_FEATURED:,}",
            "List every inflection.",
        )
    if next(listed_words(language)).known is None:
        names, junk = suspects.names_and_junk()
        mark = (
            "Put a * after them in words.txt"
            if is_plain
            else "Put them in exceptions/unfeature.txt, and build"
        )
        if names:
            yield Finding(
                "names", "puzzles may require words that look like names", f"{mark}. {DISMISS}", names
            )
        if junk:
            problem = "puzzles may require what look like scraps, abbreviations, names or foreign words"
            yield Finding("junk", problem, f"{mark}. {DISMISS}", junk)
        problem = "frequency alone decides which words are required, and none is known to be grim"
        yield Finding("verdicts", problem, "A built list can have verdicts/.", unfit=False)
    lacking, among = suspects.missing()
    if lacking:
        add = "words.txt" if is_plain else "exceptions/add.txt, or set [compounds], and build"
        yield Finding(
            "missing",
            f"the list lacks {len(lacking) / among:.1%} of {among:,} common words",
            f"Add them to {add}. {DISMISS}",
            lacking,
            unfit=len(lacking) > MOST_MISSING * among or suspects.zipfs[lacking[0]] >= ESSENTIAL_ZIPF,
        )


def _blocklists(vocabulary: Vocabulary) -> Iterator[Finding]:
    code, drafter = vocabulary.language.code, Drafter(vocabulary)
    for tier in TIERS:
        if (count := len(getattr(vocabulary.blocklist, tier))) < FEWEST_BLOCKED[tier]:
            yield Finding(
                "blocklist",
                f"{tier}.txt is thin: it has {count} of at least {FEWEST_BLOCKED[tier]} forms",
                f"`puzzles language blocklist {code}` suggests words.",
            )
        additions = drafter.additions(vocabulary.language.folder / f"{tier}.txt")
        if forms := [form for addition in additions for form in addition.forms]:
            yield Finding(
                "blocklist",
                f"{tier}.txt lacks forms of its words",
                f"`puzzles language expand {code} --write` adds them. {DISMISS}",
                forms,
                unfit=len(forms) > count,
            )


def _themes(language: Language) -> Iterator[Finding]:
    themes = load_themes(language)
    all_year = sum(theme.season is None and theme.occasion is None for theme in themes)
    if not themes:
        remedy = f"Write {FEWEST_THEMES} or more in themes/*.toml."
        yield Finding("themes", "there are none, so strands and themed word searches fail", remedy)
    elif all_year < FEWEST_THEMES:
        problem = (
            f"too few are for the whole year, so they soon return: {all_year} of at least {FEWEST_THEMES}"
        )
        yield Finding("themes", problem, "Write more in themes/*.toml.")


def _theme_flaws(vocabulary: Vocabulary) -> Iterator[Finding]:
    if flaws := proofread(load_themes(vocabulary.language), vocabulary):
        remedy = f"`puzzles themes check --lang {vocabulary.language.code}` also tries each on a board."
        yield Finding("themes", "some have flaws", remedy, list(map(str, sorted(flaws))))


def _strings(language: Language) -> Iterator[Finding]:
    gaps = gaps_in(language)
    if gaps.missing:
        remedy = f"`puzzles language strings {language.code}` copies the English files that it lacks."
        if all((language.folder / "strings" / name).exists() for name in english_strings()):
            remedy = "Add them to the files in strings/."
        yield Finding("strings", "some are missing, so players see English", remedy, gaps.missing)
    if gaps.english:
        yield Finding("strings", "some are still in English", "Translate them.", gaps.english)
    if gaps.broken:
        remedy = "Keep each {placeholder} and each list, and give plural forms an `other`."
        yield Finding("strings", "some do not fit their English originals", remedy, gaps.broken)
    if gaps.unknown:
        yield Finding("strings", "some keys are never used", "Check their spelling.", gaps.unknown, False)


def _credits(language: Language) -> Iterator[Finding]:
    lacking = [name for name in ("LICENSE", "CREDITS.md") if not (language.folder / name).exists()]
    if lacking and (language.folder / RECIPE_FILE).exists():
        problem = "the sources' terms and authors are not kept beside the list"
        yield Finding("credits", problem, "Add these files before you pass it on.", lacking, unfit=False)
