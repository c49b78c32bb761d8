"""`puzzles themes`: the packs of themes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from cyclopts import App

from puzzles.cli.reporting import report
from puzzles.cli.review import login_name
from puzzles.cli.sponsor import Payer
from puzzles.cli.terminal import Encoding, progress_bars
from puzzles.cli.wiring import open_pipeline
from puzzles.editorial.themes import save_theme, unpaid_returns, version_of
from puzzles.errors import InputError, unknown
from puzzles.settings import load_settings
from puzzles.settings.model import known_language
from puzzles.text import counted
from puzzles.words.occasions import Occasion, load_occasions
from puzzles.words.proofreading import Flaw, proofread
from puzzles.words.themes import Theme, load_themes, read_themes
from puzzles.words.vocabulary import load_vocabulary
from puzzles.workbench.theme_proof import prove
from puzzles.workbench.theme_updates import outdated_days, update_days

themes = App(name="themes", help="Check packs of themes, and give a theme a sponsor.")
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


@themes.command
def sponsor(
    theme: str, /, *, lang: str, payer: Payer | None = None, update: bool = False, by: str | None = None
) -> None:
    """Label the puzzles that are made on a theme as sponsored. Published ones stay as they are.

    **Examples**

    ```
    puzzles themes sponsor storybook-heroes --lang en --name "Page & Co" --link https://example.com/ --update
    ```

    Parameters
    ----------
    theme
        The theme's id.
    lang
        The language's code, such as en.
    update
        Change the puzzles that are in stock on this theme too. Each becomes a draft.
    by
        The name for the audit log. Your login name by default.
    """
    typed, language = (payer or Payer()).typed(), known_language(lang)
    with open_pipeline() as pipeline:
        known, actor = pipeline.newsroom(language).themes, pipeline.actor((by or "").strip() or login_name())
        if (earlier := known.get(theme)) is None:
            raise unknown("theme", theme, known)
        new = earlier.model_copy(update={"sponsor": typed.in_place_of(earlier.sponsor)})
        if new != earlier:
            with pipeline.store.writing() as session:
                save_theme(session, language, new, actor, version_of(earlier))
        days = outdated_days(pipeline, pipeline.newsroom(language), theme)
        seen = {day.slot.key: day.slot.revision for day in days}
        left = update_days(pipeline, seen, actor) if update else ((key, "add --update") for key in seen)
        lines = [f"Not updated: {key}: {why}." if why else f"Updated {key}, as a draft." for key, why in left]
        who = f"is sponsored by {new.sponsor}" if new.sponsor else "has no sponsor"
        report(pipeline, f"The theme {theme} {who}.", *unpaid_returns(new), *lines)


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
