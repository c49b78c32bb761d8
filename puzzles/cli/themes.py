"""`puzzles themes`: the packs of themes."""

from pathlib import Path

from cyclopts import App

from puzzles.cli.terminal import Encoding, progress_bars
from puzzles.errors import InputError
from puzzles.settings import load_settings
from puzzles.settings.model import known_game, known_language
from puzzles.words.proofreading import proofread
from puzzles.words.themes import load_themes, read_themes
from puzzles.words.vocabulary import load_vocabulary
from puzzles.workbench.theme_proof import prove

themes = App(name="themes", help="Check packs of themes.")


@themes.command
def check(*file: Path, lang: str | None = None, game: str = "strands", encoding: Encoding = None) -> int:
    """Proofread themes, and prove that each fills a board. Exits with 1, naming each flaw.

    It looks for misspelled and blocked words, near-duplicate themes and clues, and clues that
    give an answer away.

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
        series, vocabulary = settings.series(code, known_game(game)), load_vocabulary(code)
        own = [theme for path in file for theme in read_themes(path, vocabulary.alphabet, encoding)]
        pack = own if file else load_themes(vocabulary.language)
        with progress_bars() as progress:
            flaws = [*proofread(pack, vocabulary), *prove(pack, series, settings.workers, progress)]
        for flaw in sorted(flaws):
            print(f"{code}: {flaw}")
        seasonal = sum(theme.season is not None for theme in pack)
        print(f"{code}: {len(pack) - seasonal} all-year and {seasonal} seasonal themes, flaws: {len(flaws)}")
        flawed |= bool(flaws)
    return 1 if flawed else 0
