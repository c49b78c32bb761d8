"""`puzzles themes`: the packs of themes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from cyclopts import App

from puzzles.cli.terminal import Encoding, progress_bars
from puzzles.errors import InputError
from puzzles.settings import load_settings
from puzzles.settings.model import known_language
from puzzles.text import counted
from puzzles.words.occasions import Occasion, load_occasions
from puzzles.words.proofreading import Flaw, proofread
from puzzles.words.themes import Theme, load_themes, read_themes
from puzzles.words.vocabulary import load_vocabulary
from puzzles.workbench.theme_proof import prove

themes = App(name="themes", help="Check packs of themes.")
FEWEST_OF_AN_OCCASION = 2


@themes.command
def check(*file: Path, lang: str | None = None, game: str = "strands", encoding: Encoding = None) -> int:
    """Proofread themes, and prove that each fills a board. Exits with 1, naming each flaw.

    It looks for misspelled and blocked words, near-duplicate themes and clues, clues that
    give an answer away, and occasions that are unknown or lack themes.

    **Examples**

    ```
    puzzles themes check
    puzzles themes check --lang sv --game wordsearch
    puzzles themes check our-themes.toml --lang en
    ```

    Parameters
    ----------
    file
        Theme files in TOML, in place of the languages' own packs. They need --lang.
    lang
        Only this language.
    game
        The game whose boards the themes must fill.
    """
    if file and lang is None:
        raise InputError("say which language the files are in, with --lang")
    settings, flawed = load_settings(), False
    for code in [known_language(lang)] if lang else settings.languages:
        series, vocabulary = settings.series(code, settings.known_series(game)), load_vocabulary(code)
        own = [theme for path in file for theme in read_themes(path, vocabulary.alphabet, encoding)]
        pack = own if file else load_themes(vocabulary.language)
        if not pack:
            print(f"{code}: there are no themes")
            flawed = True
            continue
        with progress_bars() as progress:
            flaws = [*proofread(pack, vocabulary), *prove(pack, series, settings.workers, progress)]
        flaws += _occasion_flaws(pack, load_occasions(vocabulary.language), is_whole=not file)
        for flaw in sorted(flaws):
            print(f"{code}: {flaw}")
        print(f"{code}: {_counts(pack)}, flaws: {len(flaws)}")
        flawed |= bool(flaws)
    return 1 if flawed else 0


def _occasion_flaws(pack: Sequence[Theme], occasions: Sequence[Occasion], is_whole: bool) -> Iterator[Flaw]:
    known, counts = {occasion.id for occasion in occasions}, Counter(theme.occasion for theme in pack)
    for theme in pack:
        if theme.occasion and theme.occasion not in known:
            yield Flaw(theme.id, "occasion", f"occasions.toml has no {theme.occasion!r}")
        if theme.occasion and theme.season:
            yield Flaw(theme.id, "occasion", "it has a season too, which is never used: remove one")
    for occasion in occasions if is_whole else ():
        if not (occasion.on or occasion.countries):
            yield Flaw(occasion.id, "occasion", "it has no day: give it `on` or `countries`")
        if (count := counts[occasion.id]) < FEWEST_OF_AN_OCCASION:
            yield Flaw(occasion.id, "occasion", f"it needs {FEWEST_OF_AN_OCCASION} themes, and has {count}")


def _counts(pack: Sequence[Theme]) -> str:
    occasions = [theme.occasion for theme in pack if theme.occasion]
    seasonal = sum(bool(theme.season and not theme.occasion) for theme in pack)
    told = f"{len(pack) - seasonal - len(occasions)} all-year and {seasonal} seasonal themes"
    return f"{told}, {len(occasions)} for {counted(len(set(occasions)), 'occasion')}" if occasions else told
