"""What an editor can change in lexagons: a word, or a level."""

from collections.abc import Iterator

from puzzles.errors import InputError, quoted
from puzzles.games.editing import Editing, Sighting
from puzzles.games.lexagons.draw import draw_tree
from puzzles.games.lexagons.game import GAME
from puzzles.games.lexagons.mending import pruned, regrown, with_level
from puzzles.games.lexagons.model import TOP_POINTS, Level, Options, Puzzle, level_name
from puzzles.games.lexagons.reading import Lines, reader_of
from puzzles.games.protocol import Request
from puzzles.words.vocabulary import Vocabulary


class LexagonsEditing(Editing[Puzzle, Options]):
    extra_name = "Other winning words"
    sights_sensitive = True
    tree = staticmethod(draw_tree)

    def extra_words(self, puzzle: Puzzle) -> set[str]:
        return {word for _, _, level in puzzle.levels() for word in level.wins}

    def removable_words(self, puzzle: Puzzle) -> list[str]:
        return sorted(self.extra_words(puzzle))

    def without_word(self, puzzle: Puzzle, word: str, request: Request[Options]) -> Puzzle:
        """A level that loses its last word is replaced, as is any that still shows a blocked word."""
        if word not in self.extra_words(puzzle):
            raise InputError(f"{word} is not one of this puzzle's words")
        return self.without_bans(_without(puzzle, word, request), request)

    def parts(self, puzzle: Puzzle) -> dict[str, str]:
        return {f"{mode}-{number}": level_name(mode, number) for mode, number, _ in puzzle.levels()}

    def with_new_part(self, puzzle: Puzzle, part: str, request: Request[Options]) -> Puzzle:
        for mode, number, _ in puzzle.levels():
            if part == f"{mode}-{number}":
                return regrown(puzzle, mode, number, request)
        raise InputError(f"there is no level {quoted(part)}: name one as in regular-3")

    def changed_parts(self, before: Puzzle, after: Puzzle) -> list[str]:
        return [
            level_name(mode, n) for mode, n, level in before.levels() if level != after.modes[mode][n - 1]
        ]

    def without_bans(self, puzzle: Puzzle, request: Request[Options]) -> Puzzle:
        for mode, number, level in puzzle.levels():
            if any(_shown(level, request.vocabulary)):
                puzzle = regrown(puzzle, mode, number, request)
        return puzzle

    def landmarks(self, puzzle: Puzzle) -> dict[str, list[str]]:
        levels = [level for _, _, level in puzzle.levels()]
        return {
            "Starts": [level.start for level in levels],
            "Ten-point words": [e.word for level in levels for e in level.words if e.points == TOP_POINTS],
        }

    def can_trace(self, puzzle: Puzzle, word: str) -> bool:
        offers = (offer for _, _, level in puzzle.levels() for offer in level.choices.items())
        return any(word == letters + chunk for letters, chunks in offers for chunk in chunks)

    def sightings(self, puzzle: Puzzle, vocabulary: Vocabulary) -> Iterator[Sighting]:
        if _free_of_blocked(puzzle, vocabulary):
            return
        for mode, number, level in puzzle.levels():
            for word, how in _shown(level, vocabulary):
                yield Sighting(word, f"{how} in {mode} {number}")


def _without(puzzle: Puzzle, word: str, request: Request[Options]) -> Puzzle:
    for mode, number, level in puzzle.levels():
        if word in level.wins and (rest := pruned(level, word)):
            puzzle = with_level(puzzle, mode, number, rest)
        elif word in level.wins:
            puzzle = regrown(puzzle, mode, number, request)
    return puzzle


def _free_of_blocked(puzzle: Puzzle, vocabulary: Vocabulary) -> bool:
    """Whether no blocked word lies even inside other letters, as in any day that was just generated."""
    lines: list[str] = []
    for _, _, level in puzzle.levels():
        grown = {letters + chunk for letters, chunks in level.choices.items() for chunk in chunks}
        lines += grown.union(level.wins).difference(level.choices)  # an offer's letters start one of these
    alphabet = vocabulary.alphabet
    return alphabet.spells("".join(lines)) and not Lines(lines, alphabet).holding(vocabulary.blocked_trie)


def _shown(level: Level, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    blocked, inside = vocabulary.blocklist.blocked, reader_of(vocabulary).blocked.inside
    for word in sorted(blocked.intersection(level.wins)):
        yield word, "is an answer"
    for letters, (true, tricks) in level.offers().items():
        if letters in blocked or not blocked.isdisjoint(true):
            for word in sorted(blocked.intersection((letters, *true))):
                yield word, "is on the way to a word"
        spelled = inside(letters) if tricks else ()
        for chunk in tricks:
            spelled += inside(letters + chunk, len(letters))
        if spelled:
            for word in sorted(set(spelled)):
                yield word, "is spelled by a trick"


EDITING = LexagonsEditing(GAME)
