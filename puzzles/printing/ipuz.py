"""A puzzle as ipuz, the open format that puzzle apps read."""

import json
from html import escape

from puzzles.printing.form import PrintedPuzzle, file_stem


def ipuz(printed: PrintedPuzzle) -> bytes:
    document, to_find, board = printed.document, printed.form.to_find, printed.form.question.board
    grid = board.grid
    assert to_find is not None
    # Readers take these as HTML.
    texts = {
        "publisher": printed.site,
        "title": f"{printed.title}: {to_find.clue}" if to_find.clue else printed.title,
        "intro": to_find.instructions,
        "difficulty": printed.difficulty,
        "notes": " · ".join(filter(None, (printed.sponsored, printed.correction))),
        "explanation": to_find.afterword,
    }
    fields = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/wordsearch#1"],
        "uniqueid": f"{file_stem(document)}-r{document.revision}",
        "date": f"{document.date:%m/%d/%Y}",
        **{name: escape(text, quote=False) for name, text in texts.items() if text},
        "dimensions": {"width": len(grid[0]), "height": len(grid)},
        "puzzle": [
            [None if (r, c) in board.blank else tile for c, tile in enumerate(row)]
            for r, row in enumerate(grid)
        ],
        "solution": {
            entry.word: {"cells": [(column + 1, row + 1) for row, column in entry.path]}
            for entry in to_find.words
        },
        "showanswers": "during" if to_find.listed else "after",
        "zigzag": to_find.winding,
        "retrace": False,
        "useall": to_find.every_cell,
    }
    return json.dumps(fields, ensure_ascii=False).encode() + b"\n"
