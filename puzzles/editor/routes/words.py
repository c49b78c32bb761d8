"""The newsroom's rulings on words, for a whole language."""

from typing import Annotated

from fastapi import Form, Response

from puzzles.editor.access import desk_router
from puzzles.editor.fields import Text
from puzzles.editor.request import CurrentRequest
from puzzles.editor.wording import url
from puzzles.editorial import words
from puzzles.errors import InputError
from puzzles.text import LONGEST_TEXT

router = desk_router("/words/{language}")
MOST_LISTED = 500


@router.get("")
def every_ruling(request: CurrentRequest, language: str, word: str = "") -> Response:
    try:
        sought, problem = words.typed_word(language, word) if word.strip() else None, None
    except InputError as error:
        sought, problem = None, str(error)
    with request.pipeline.store.reading() as session:
        rulings = words.rulings(session, language)
    return request.page(
        "words.html",
        language=language,
        sought=sought,
        typed=word[:LONGEST_TEXT],
        problem=problem,
        vocabulary=request.pipeline.newsroom(language).vocabulary(request.today(language)),
        ruling=next((each for each in rulings if sought and each.word.word == sought.word), None),
        rulings=rulings[:MOST_LISTED],
        total=len(rulings),
    )


@router.post("/rule")
def rule(
    request: CurrentRequest, language: str, word: Text, standing: Annotated[words.Standing, Form()]
) -> Response:
    typed = words.typed_word(language, word)
    with request.pipeline.store.writing() as session:
        words.rule(session, language, [typed], standing, request.actor)
    message = words.as_ruled(request.pipeline.newsroom(language), typed, request.today(language))
    return request.done(url(f"/words/{language}", word=typed.display), message)


@router.post("/forget")
def forget(request: CurrentRequest, language: str, word: Text) -> Response:
    typed = words.typed_word(language, word)
    with request.pipeline.store.writing() as session:
        words.forget(session, language, [typed], request.actor)
    return request.done(f"/words/{language}", f"Forgot the ruling on {typed.word}")
