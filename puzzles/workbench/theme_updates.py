"""A stored puzzle keeps a copy of its theme. Find the copies that are out of date, and renew them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from puzzles.editorial.audit import Actor
from puzzles.editorial.changes import Change, own_clue, puzzle_of, sponsor_change
from puzzles.editorial.newsroom import Newsroom
from puzzles.editorial.review import RefusedError, require_unpublished
from puzzles.errors import PuzzlesError
from puzzles.games.editing import load_editing
from puzzles.games.making import Checked
from puzzles.pipeline.context import Pipeline
from puzzles.rendering.pages import game_problem
from puzzles.store.slots import NEWEST, with_revision
from puzzles.store.tables import WAITING, Slot, SlotKey
from puzzles.words.themes import Theme
from puzzles.workbench.bench import Workbench
from puzzles.workbench.saving import save


class Outdated(NamedTuple):
    slot: Slot
    clue: str | None
    """The old clue, if the puzzle shows it."""
    words: list[str]
    """Those on its board that the theme no longer has."""
    sponsor: str | None = None
    """How its sponsor would change."""


def outdated_days(pipeline: Pipeline, newsroom: Newsroom, theme_id: str | None = None) -> list[Outdated]:
    """The unpublished puzzles, on this theme or on any, that would show players an earlier version of it."""
    themed = Slot.theme_id == theme_id if theme_id else Slot.theme_id.is_not(None)
    waiting = Slot.language == newsroom.language, Slot.state.in_(WAITING), Slot.published_at.is_(None)
    with pipeline.store.reading() as session:
        rows = list(with_revision(session, NEWEST, themed, *waiting))
    found = (
        _outdated(slot, revision.content(), theme)
        for slot, revision in rows
        if (theme := newsroom.themes.get(slot.theme_id or "")) and not game_problem(slot.game)
    )
    return [day for day in found if day]


def update_days(
    pipeline: Pipeline, seen: Mapping[SlotKey, int], actor: Actor
) -> Iterator[tuple[SlotKey, str | None]]:
    """Each slot, with the reason if it was left. A board stays unless it has a word that is gone."""
    for key, revision in seen.items():
        try:
            bench = Workbench(pipeline, key, revision)
            require_unpublished(bench.slot)
            content = bench.result(Change())
            theme = bench.newsroom.themes.get(content.theme.id if content.theme else "")
            if theme is None or (day := _outdated(bench.slot, content, theme)) is None:
                raise RefusedError("it has the theme's present version already")
            save(bench, Change(theme=theme.id, attempt=bench.slot.attempt + 1 if day.words else None), actor)
        except PuzzlesError as refusal:
            yield key, str(refusal)
        else:
            yield key, None


def _outdated(slot: Slot, content: Checked, theme: Theme) -> Outdated | None:
    if (old := content.theme) is None or old == theme:
        return None
    hidden = load_editing(slot.game).hidden_words(puzzle_of(slot.game, content))
    gone = {*old.spangrams, *old.words}.difference(theme.spangrams, theme.words, content.inputs.added)
    words = [word.display for word in hidden if word in gone]
    clue = old.clue if old.clue != theme.clue and not own_clue(slot.game, content) else None
    due = content.model_copy(update={"theme": theme}).sponsor
    sponsor = sponsor_change(content.sponsor, due) if due != content.sponsor else None
    return Outdated(slot, clue, words, sponsor) if clue or words or sponsor else None
