"""`puzzles solve`: answers for a board that someone else made."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from puzzles.cli.terminal import Encoding
from puzzles.cli.word_files import words_from
from puzzles.games.boggle.board import read_board
from puzzles.games.boggle.listing import list_own_words, list_words
from puzzles.games.boggle.model import Found
from puzzles.games.boggle.paths import Pathfinder
from puzzles.games.boggle.rules import SHORTEST_WORD
from puzzles.games.document import compact_json
from puzzles.text import counted
from puzzles.words.language import load_language
from puzzles.words.vocabulary import load_vocabulary

solve = App(name="solve", help="Find the answers on a board of your own.")


@solve.command
def boggle(
    board: str,
    /,
    *,
    count: str | None = None,
    words: Path | None = None,
    allow_crossing: Annotated[bool, Parameter(negative=())] = False,
    lang: str = "en",
    json: Annotated[bool, Parameter(negative=())] = False,
    encoding: Encoding = None,
) -> None:
    """List every word on a Boggle board, with its points and its number of paths.

    **Examples**

    ```
    puzzles solve boggle PERS/LATG/SINE/TERS
    puzzles solve boggle WR/DO --count WORD --allow-crossing
    puzzles solve boggle "QU I T/S E A" --words my-words.txt --json
    puzzles solve boggle SKÄR/ALTE/NIDR --lang sv
    ```

    Parameters
    ----------
    board
        Rows with / between, up to 6×6. Put spaces or commas between a row's tiles if one has several letters.
    count
        Print only the number of paths that spell this word, which need not be in any list.
    words
        A file of words to look for, in place of the language's.
    allow_crossing
        Let a path cross itself, as the boxed game does.
    lang
        The language of the alphabet and the words.
    json
        Print JSON, which also has a path for each word.
    """
    language = load_language(lang)
    grid = [list(map(language.alphabet.fold, row)) for row in read_board(board, language.digraphs)]
    asked = {"grid": grid, "crossing": allow_crossing}
    if count is not None:
        word = language.alphabet.fold(count)
        paths = Pathfinder(grid, allow_crossing).paths(word).number
        print(compact_json({**asked, "word": word, "paths": paths}) if json else paths)
        return

    found: Sequence[Found]
    if words is None:
        found = list_words(grid, load_vocabulary(lang), SHORTEST_WORD, allow_crossing)
    else:
        found = list_own_words(grid, words_from(words, lang, encoding), allow_crossing)
    points = sum(entry.points for entry in found)
    if json:
        print(compact_json({**asked, "points": points, "words": [entry.model_dump() for entry in found]}))
    else:
        print(*map(" ".join, grid), "", *_table(found), sep="\n")
        print(f"{counted(points, 'point')}, {counted(len(found), 'word')}")


def _table(found: Sequence[Found]) -> list[str]:
    if not found:
        return []
    width = max(len("Word"), *(len(entry.word) for entry in found))
    longest_first = sorted(found, key=lambda entry: -len(entry.word))
    rows = [("Word", "Points", "Paths"), *((e.word, e.points, e.paths) for e in longest_first)]
    return [*(f"{word:{width}}  {points:>6}  {paths:>5}" for word, points, paths in rows), ""]
