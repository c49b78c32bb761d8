"""A day's puzzle from a typed list of words. The workbench shows the board, and saves it."""

from fastapi import Response

from puzzles.editor.access import desk_router, gate
from puzzles.editor.fields import Seen, Text
from puzzles.editor.request import SLOT, CurrentRequest, Key
from puzzles.editor.wording import slot_url
from puzzles.editorial.changes import Change
from puzzles.editorial.review import RefusedError
from puzzles.importing.readers.wordlist import split_words, unbulleted
from puzzles.words.answers import as_typed
from puzzles.workbench.bench import Workbench

router = desk_router(SLOT)


@router.get("/list")
@gate("editor")
def list_form(request: CurrentRequest, key: Key, change: str = "") -> Response:
    """It starts from the list that is being tried, or else from the one that the day's puzzle came from."""
    bench, tried = Workbench(request.pipeline, key), Change.read(change)
    if not bench.editing.game.takes_words:
        raise RefusedError(f"{key} is of a game that takes no list of words")
    words, clue = list(tried.own), tried.clue
    if not words and bench.current and bench.current.inputs.typed:
        words = [as_typed(word, bench.alphabet) for word in bench.rework.own_list(bench.current)]
        clue = bench.editing.teaser(bench.current.puzzle).clue
    fixed = bench.editing.fixed_words
    return request.page("list.html", bench=bench, clue=clue or "", fixed=words[:fixed], words=words[fixed:])


@router.post("/list")
def try_list(
    request: CurrentRequest, key: Key, revision: Seen, clue: Text = "", spangram: Text = "", words: Text = ""
) -> Response:
    bench = Workbench(request.pipeline, key, revision)
    listed = [word for line in words.splitlines() for word in split_words(unbulleted(line.strip()))]
    change = bench.listing(split_words(spangram), listed, clue)
    return request.done(slot_url(key, "edit", revision=bench.seen, change=change))
