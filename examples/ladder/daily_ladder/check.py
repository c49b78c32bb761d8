"""The rules of a ladder, checked by a search of their own."""

from itertools import pairwise

from daily_ladder.model import Ladder
from puzzles.games.protocol import BANNED, Fault
from puzzles.words.themes import Theme
from puzzles.words.vocabulary import Vocabulary


def check(puzzle: Ladder, vocabulary: Vocabulary, theme: Theme | None = None) -> list[Fault]:
    rungs, listed, faults = [rung.word for rung in puzzle.rungs], set(puzzle.words), []
    for word in sorted(listed.union(rungs)):
        if word in vocabulary.blocklist:
            faults.append(Fault(BANNED, f"{word!r} is blocked"))
        elif not vocabulary.accepts(word):
            faults.append(Fault("word", f"{word!r} is not in the word list"))
    for rung in puzzle.rungs:
        if rung.word not in listed or not vocabulary.features(rung.word):
            faults.append(Fault("rung", f"{rung.word!r} is not a common word that a player may step on"))
        if vocabulary.alphabet.try_fold(rung.display) != rung.word:
            faults.append(Fault("display", f"{rung.display!r} does not spell {rung.word!r}"))
    letters = vocabulary.alphabet.letters
    for word, following in pairwise(rungs):
        if following not in _changes(word, letters):
            faults.append(Fault("step", f"{word!r} and {following!r} do not differ by one letter"))
    reached = {rungs[0]}
    for _ in range(puzzle.par - 1):
        reached |= {change for word in reached for change in _changes(word, letters) & listed}
    if rungs[-1] in reached:
        faults.append(Fault("par", f"a ladder of fewer than {puzzle.par} steps reaches {rungs[-1]!r}"))
    return faults


def _changes(word: str, letters: str) -> set[str]:
    return {word[:at] + letter + word[at + 1 :] for at in range(len(word)) for letter in letters} - {word}
