"""A boggle puzzle from its grid. If words are given they are the required ones, and the rest are a bonus."""

from pydantic import Field, StrictBool, StrictInt

from puzzles.games.boggle.board import shape
from puzzles.games.boggle.listing import list_words
from puzzles.games.boggle.rules import LONG_WORD, SHORTEST_WORD, points
from puzzles.games.grid import Path
from puzzles.games.handmade import Fields, Handmade, Setter, Sketch, Tiles, refuse, traces
from puzzles.games.standards import Removed, not_removed
from puzzles.games.tracing import diagonal_blocks
from puzzles.words.alphabet import Word


class BoggleSketch(Sketch):
    min_length: StrictInt | None = Field(None, ge=SHORTEST_WORD, le=LONG_WORD)
    crossing: StrictBool | None = None
    removed: Removed = ()


def complete(given: Fields, setter: Setter) -> Fields:
    sketch, vocabulary = BoggleSketch.model_validate(given), setter.vocabulary
    grid = setter.tiles(sketch, digraphs=vocabulary.language.digraphs)
    shape(grid)
    required = [each for each in sketch.words if each.required]
    answers = setter.answers(required) if required else {}
    crossing = sketch.crossing
    if crossing is None:
        crossing = setter.options.crossing or not all(_paths(grid, word, False) for word in answers)
    shortest = min([setter.options.min_length, *(len(word.word) for word in answers)])
    min_length = sketch.min_length or max(shortest, SHORTEST_WORD)
    if sketch.clue:
        setter.warnings.append("This game shows no clue, so that is left out.")

    ours = list_words(grid, vocabulary, min_length, crossing)
    kept = not_removed((entry.word for entry in ours), sketch.removed)
    entries = {e.word: vars(e) | {"required": e.required and not answers} for e in ours if e.word in kept}
    own = {setter.word(each): each.path for each in sketch.words if not each.required} | answers
    unplayable = []
    for word, path in own.items():
        entry = entries.get(word.word)
        if entry is None and len(word.word) >= min_length and word.word not in vocabulary.blocklist:
            paths = _paths(grid, word, crossing)
            if paths:
                entry = {"word": word.word, "display": word.display, "path": paths[0], "paths": len(paths)}
                entry |= {"points": points(word.word), "rarity": vocabulary.rarity(word.word)}
                path = path if path in paths else None  # the checker follows no unlisted word
        if entry is None:
            unplayable.append(word)
        else:
            spelling = {} if word.display == word.word else {"display": word.display}
            entries[word.word] = (
                entry | spelling | {"path": path or entry["path"], "required": word in answers}
            )
    refuse(
        [
            f"{word.word} has fewer than {min_length} letters"
            if len(word.word) < min_length
            else f"{word.word} cannot be traced on the grid"
            for word in unplayable
            if word in answers
        ]
    )
    setter.leave_out([word.word for word in unplayable])
    words = [entries[word] for word in sorted(entries, key=vocabulary.alphabet.encode)]
    rules = {"min_length": min_length, "crossing": crossing}
    return {"grid": grid, **rules, "words": words, "removed": sketch.removed}


def _paths(grid: Tiles, word: Word, crossing: bool) -> list[Path]:
    found = ((path, diagonal_blocks(path)) for path in traces(grid, word.word))
    return sorted(path for path, blocks in found if crossing or len(set(blocks)) == len(blocks))


HANDMADE = Handmade(complete, winding=True)
