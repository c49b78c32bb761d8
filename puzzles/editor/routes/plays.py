"""How the published puzzles were played, and rulings on the words that players stumbled on."""

import datetime as dt
from typing import Annotated

from fastapi import Form, Query, Response

from puzzles.dates import Days
from puzzles.editor.access import desk_router
from puzzles.editor.fields import Text
from puzzles.editor.request import CurrentRequest, Undo
from puzzles.editor.wording import url
from puzzles.editorial import words
from puzzles.games.protocol import DIFFICULTIES
from puzzles.monitoring.report.plots import axis
from puzzles.plays.figures import PuzzlePlays, minutes, read_plays
from puzzles.plays.words import LEAST_PLAYERS, missed_words, wanted_words
from puzzles.store.slots import in_language

router = desk_router("/plays")
PERIODS = (7, 30, 90, 365)
USUAL_DAYS = 30


@router.get("/{language}")
def plays(
    request: CurrentRequest, language: str, days: Annotated[int, Query(ge=1, le=366)] = USUAL_DAYS
) -> Response:
    today = request.today(language)
    period = Days(today - dt.timedelta(days=days - 1), today)
    vocabulary, within = request.pipeline.newsroom(language).vocabulary(today), in_language(language, period)
    by_series: dict[str, list[PuzzlePlays]] = {each.id: [] for each in request.series}
    with request.pipeline.store.reading() as session:
        for puzzle in read_plays(session, within, words=False):
            by_series.setdefault(puzzle.series, []).append(puzzle)
        wanted, missed = wanted_words(session, vocabulary, within), missed_words(session, vocabulary, within)
    return request.page(
        "plays.html",
        language=language,
        period=period,
        periods=PERIODS,
        played={series: puzzles for series, puzzles in by_series.items() if puzzles},
        wanted=wanted,
        missed=missed,
        least_players=LEAST_PLAYERS,
        difficulties=DIFFICULTIES,
        axis=axis,
        minutes=minutes,
    )


@router.post("/{language}/bonus")
def make_bonus(
    request: CurrentRequest, language: str, word: Text, days: Annotated[int, Form(ge=1, le=366)] = USUAL_DAYS
) -> Response:
    """Both lists' ruling: a refused word is then accepted, and a required one is no longer asked for."""
    typed = words.typed_word(language, word)
    with request.pipeline.store.writing() as session:
        before = next(
            (r.standing for r in words.rulings(session, language) if r.word.word == typed.word), None
        )
        words.rule(session, language, [typed], "bonus", request.actor)
    if before:
        undo = Undo(f"/words/{language}/rule", [("word", typed.display), ("standing", before)])
    else:
        undo = Undo(f"/words/{language}/forget", [("word", typed.word)])
    message = f"{typed.word} is a bonus word in puzzles made from now on"
    return request.done(url(f"/plays/{language}", days=days), message, undo)
