"""A word search from its grid and its words."""

from typing import Any

from pydantic import Field

from puzzles.errors import InputError
from puzzles.games.grid import Cell, Path
from puzzles.games.handmade import Fields, Given, Handmade, Setter, Sketch, Tiles, place, refuse
from puzzles.games.wordsearch.model import COMPASS, MOST_WORDS, Cells, Directions, WordSearch
from puzzles.games.wordsearch.reading import Lines, direction_of, letters_of
from puzzles.games.wordsearch.wordlist import nested_pairs
from puzzles.text import plain_text
from puzzles.words.alphabet import Word
from puzzles.words.vocabulary import Vocabulary

GAP = " "


class WordSearchSketch(Sketch):
    words: tuple[Given, ...] = Field(max_length=MOST_WORDS)
    directions: Directions | None = None
    outside: Cells = ()
    message: str | dict[str, Any] | None = None


def complete(given: Fields, setter: Setter) -> Fields:
    sketch = WordSearchSketch.model_validate(given)
    grid, answers = setter.tiles(sketch, blanks=True), setter.answers(sketch.words)
    paths = _placed(grid, answers)
    blank = [(r, c) for r, row in enumerate(grid) for c, tile in enumerate(row) if not tile]
    nesting = bool(nested_pairs(list(answers)))
    fields: Fields = {
        "grid": _filled(grid, blank, list(answers), setter.vocabulary) if blank else grid,
        "theme": None if sketch.theme is None and not nesting else sketch.clue,
        "words": [{**word._asdict(), "path": paths[word]} for word in answers],
        "directions": sketch.directions or {*map(direction_of, paths.values())} - {None} or COMPASS,
        "outside": [*sketch.outside, *(cell for cell in blank if cell not in sketch.outside)],
        "nesting": nesting,
    }
    message = sketch.message.get("text") if isinstance(sketch.message, dict) else sketch.message
    if text := plain_text(str(message or ""), "message"):
        letters = letters_of(text, setter.vocabulary.alphabet)
        cells = WordSearch.model_validate(fields).unused[: len(letters)]
        fields["message"] = {"text": text, "letters": letters, "cells": cells}
    return fields


def _placed(grid: Tiles, answers: dict[Word, Path | None]) -> dict[Word, Path]:
    """The longest first, since a word does not count where it reads inside another."""
    paths = {word: path for word, path in answers.items() if path}
    if len(paths) == len(answers):
        return paths
    lines, problems = Lines([[tile or GAP for tile in row] for row in grid]), []
    for word in sorted((word for word in answers if word not in paths), key=lambda word: -len(word.word)):
        places: dict[frozenset[Cell], Path] = {}
        for path in lines.places(word.word):
            places.setdefault(frozenset(path), path)  # a palindrome reads both ways
        own = [path for cells, path in places.items() if not any(map(cells.issubset, paths.values()))]
        if len(own) == 1:
            paths[word] = own[0]
        elif own:
            problems.append(
                f"{word.word} is in the grid twice (from {place(own[0])} and from {place(own[1])})"
            )
        else:
            problems.append(f"{word.word} is {'only inside another word' if places else 'not in the grid'}")
    refuse(problems)
    return paths


def _filled(grid: Tiles, blank: list[Cell], words: list[Word], vocabulary: Vocabulary) -> list[list[str]]:
    """A client that ignores `outside` shows these cells, so their letter must spell nothing."""
    unwanted = vocabulary.blocklist.blocked.union(word.word for word in words)
    for _, letter in sorted(zip(vocabulary.letter_counts, vocabulary.alphabet.letters, strict=True)):
        filled = [[tile or letter for tile in row] for row in grid]
        lines = Lines(filled)
        if all(set(blank).isdisjoint(path) for word in lines.among(unwanted) for path in lines.places(word)):
            return filled
    raise InputError("no letter can fill the blank cells without spelling a word: fill them in")


HANDMADE = Handmade(complete)
