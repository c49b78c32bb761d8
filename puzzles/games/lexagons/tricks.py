"""Hide tricks among a tree's true chunks.

A trick is cut from a featured word, where it follows the same last letters. It has the shape of the
true chunks beside it, and is about as common a sequel as one of them.

That alone would let endings give tricks away. In Swedish the commoner sequels are mostly endings, and in
Italian the true chunks are. So a day keeps count, and holds both extremes to what chance would give.
"""

from collections.abc import Iterable, Iterator

from puzzles.games.lexagons.grow import Fork, Tree
from puzzles.games.lexagons.model import MOST_CHUNKS
from puzzles.games.lexagons.ramp import START_LENGTH
from puzzles.games.lexagons.sequels import MOST_ENDING, SHORTEST_STEM, SLOT
from puzzles.games.lexagons.stock import Stock, Trail
from puzzles.games.rng import Draw
from puzzles.words.trie import NOWHERE

COMMONER_WEIGHT = 5
"""The commonest sequels tend to be true, so tricks lean to that side to even the odds."""
SLACK = 1.0
"""So many offers from chance, nothing is evened out yet: one offer should say little about the next."""
REACH = 24
"""How many sequels from a true chunk a trick may lie that is chosen to even out the endings."""
SHUFFLES = 4
"""Orders tried for a level's chunks before its tree is given up."""
_ABOVE_ALL = MOST_ENDING + 1


class Draft:
    """An offer in the making. Its true chunks come first."""

    __slots__ = ("ceiling", "chunks", "floor", "fork", "trail", "urn")

    def __init__(self, fork: Fork, start: Trail, stock: Stock) -> None:
        self.fork, self.trail, self.chunks = (
            fork,
            stock.trail(fork.letters, START_LENGTH, start),
            fork.chunks.copy(),
        )
        self.urn: list[tuple[Iterator[int], range]] = []
        """Each true chunk has two sides: the commoner sequels and the rarer ones, nearest first."""
        first, stop = stock.sequels(fork.letters, fork.shape)
        floor, ceiling = _ABOVE_ALL, 0
        for chunk in fork.chunks:
            place = stock.sequel_text.find(" " + chunk, first, stop) + 1
            ending = stock.endings[place // SLOT] if place else 0
            floor, ceiling = ending if ending < floor else floor, ending if ending > ceiling else ceiling
            place = place or stop + 1
            if commoner := range(place - SLOT, first, -SLOT):
                self.urn += [(iter(commoner), commoner)] * COMMONER_WEIGHT
            if rarer := range(place + SLOT, stop, SLOT):
                self.urn.append((iter(rarer), rarer))
        self.floor, self.ceiling = floor, ceiling
        """How like an ending the true chunks are, at least and at most, until a trick goes past that."""


class TrickHider:
    """For the levels of one day."""

    def __init__(self, stock: Stock, draw: Draw) -> None:
        self._stock, self._draw = stock, draw
        lexicon = stock.reader.lexicon
        self._tables = stock.sequel_text, lexicon.children, lexicon.first_child, lexicon.word, lexicon.bits
        self._owed = 0.0, 0.0
        """How many more offers would by chance have a trick as their chunk least like an ending, and most."""

    def hide(self, tree: Tree, count: int) -> tuple[list[Draft], dict[str, tuple[str, ...]]] | None:
        """The offers with `count` tricks, one or more in each, and each as it is shown.

        None if too few tricks are fair.
        """
        owed = self._owed
        drafts = self._drafts(tree, count)
        for _ in range(SHUFFLES if drafts else 0):
            choices = {draft.fork.letters: _shuffled(draft.chunks.copy(), self._draw()) for draft in drafts}
            # Chunks that stand side by side are read as one line.
            if self._stock.decent_lines(list(map("".join, choices.values()))):
                return drafts, choices
        self._owed = owed
        return None

    def _drafts(self, tree: Tree, count: int) -> list[Draft]:
        """In the order of the tree's steps, or none."""
        words, steps, made = tree.start.words, tree.steps, {}
        if count + len(steps) + len(tree.leaves) - 1 > MOST_CHUNKS * len(steps):
            return []
        start = self._stock.trail(words[0][:START_LENGTH])
        # Short endings are the likeliest to have no fair trick, so they go first.
        sizes = [end - here if end == len(words[goals[0]]) else MOST_CHUNKS for here, end, goals in steps]
        for number in sorted(range(len(steps)), key=sizes.__getitem__):
            draft = made[number] = Draft(tree.fork(number), start, self._stock)
            if not self._add_trick(draft):
                return []
        # The next trick goes where a guess is safest.
        drafts, risks = list(made.values()), [1.0] * len(made)
        for _ in range(count - len(drafts)):
            while True:
                least = min(risks)
                if least == MOST_CHUNKS:
                    return []
                draft = drafts[safest := risks.index(least)]
                if self._add_trick(draft):
                    risks[safest] = len(draft.chunks) / (len(draft.fork.chunks) + 1)
                    break
                risks[safest] = MOST_CHUNKS
        return list(map(made.__getitem__, range(len(steps))))

    def _add_trick(self, draft: Draft) -> bool:
        """Add one if there is room and the language has one.

        A side grows likelier with each trick it gives (Pólya's urn). With fixed odds, the true chunk
        would tend to one place in the order of frequency.
        """
        size, (low, high) = len(draft.chunks), self._owed
        wanted = None if -SLACK <= low <= SLACK and -SLACK <= high <= SLACK else _wanted(draft, low, high)
        while draft.urn and size < MOST_CHUNKS:
            untried, places = side = draft.urn[self._draw() % len(draft.urn)]
            place = self._take_fair(draft, places[:REACH], wanted[0], wanted[1]) if wanted else 0
            if place := place or self._take_fair(draft, untried, 0, _ABOVE_ALL):
                ending = self._stock.endings[place // SLOT]
                if ending < draft.floor:
                    draft.floor, low = 0, low - 1
                if ending > draft.ceiling:
                    draft.ceiling, high = MOST_ENDING, high - 1
                added_risk = len(draft.fork.chunks) / (size * (size + 1))
                self._owed = low + added_risk, high + added_risk
                draft.urn.append(side)
                return True
            draft.urn = [other for other in draft.urn if other is not side]
        return False

    def _take_fair(self, draft: Draft, places: Iterable[int], least: int, limit: int) -> int:
        """Add the first sequel that leaves the lexicon where it can be trusted. Gives its place, or 0.

        No list has every compound and inflection. So a trick breaks off neither straight after a
        whole word, nor at the last letter of an ending (OSCURI+TA, where only OSCURITO is listed).
        Its likeness to an ending is from `least` up to `limit`.
        """
        stock, chunks, (listed, heard, cuts) = self._stock, draft.chunks, draft.trail
        letters, (length, _, ends_word), _, risky = draft.fork
        text, children, first_child, word, bits = self._tables
        endings, corpus = stock.endings, stock.reader.corpus
        heard_onward = 0 if heard == NOWHERE else corpus.children[heard]
        telling = length - 1 if ends_word and length > 1 else length
        for place in places:
            if not least <= endings[place // SLOT] < limit:
                continue
            node = listed
            for letter in text[place : place + telling]:
                onward, bit = children[node], bits[letter]
                if not onward & bit:
                    break
                node = first_child[node] + (onward & bit - 1).bit_count()
            else:
                continue
            if word[node] != NOWHERE and (node != listed or len(letters) >= SHORTEST_STEM):
                continue
            chunk = text[place : place + length]
            if (
                chunk not in chunks
                and (not heard_onward & bits[chunk[0]] or corpus.walk(chunk, heard) == NOWHERE)
                and (not risky or stock.decent(letters, chunk))
                and not (cuts and stock.is_compound(letters + chunk, cuts))
            ):
                chunks.append(chunk)
                return place
        return 0


def _wanted(draft: Draft, low: float, high: float) -> tuple[int, int] | None:
    """The bounds of a trick's likeness to an ending that would pay off what is owed, if any would."""
    if low > SLACK and draft.floor and (low >= high or draft.ceiling == MOST_ENDING):
        return 0, draft.floor
    if high > SLACK and draft.ceiling < MOST_ENDING:
        return draft.ceiling + 1, _ABOVE_ALL
    least, most = draft.floor if low < -SLACK else 0, draft.ceiling if high < -SLACK else MOST_ENDING
    return (least, most + 1) if least or most < MOST_ENDING else None


def _shuffled(chunks: list[str], lot: int) -> tuple[str, ...]:
    for last in range(len(chunks) - 1, 0, -1):
        lot, other = divmod(lot, last + 1)
        chunks[last], chunks[other] = chunks[other], chunks[last]
    return tuple(chunks)
