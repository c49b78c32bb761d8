"""Hide tricks among a tree's true chunks.

A trick is cut from a featured word, where it follows the same last letters. It has the shape of the
true chunks beside it, and is about as common a sequel as one of them.
"""

from collections.abc import Iterator

from puzzles.games.lexagons.grow import Fork
from puzzles.games.lexagons.model import MOST_CHUNKS
from puzzles.games.lexagons.sequels import SHORTEST_STEM, SLOT
from puzzles.games.lexagons.stock import Stock, Trail
from puzzles.games.rng import Draw
from puzzles.words.trie import NOWHERE

COMMONER_WEIGHT = 5
"""The commonest sequels tend to be true, so tricks lean to that side to even the odds."""


class _Offer:
    __slots__ = ("_stock", "_trail", "_urn", "chunks", "fork")

    def __init__(self, fork: Fork, trail: Trail, stock: Stock) -> None:
        self.fork, self._trail, self._stock = fork, trail, stock
        self.chunks = fork.chunks.copy()
        first, stop = stock.sequels(fork.letters, fork.shape)
        self._urn: list[Iterator[int]] = []
        """Each true chunk has two sides: the commoner sequels and the rarer ones, nearest first."""
        for chunk in fork.chunks:
            place = stock.sequel_text.find(f" {chunk}", first, stop) + 1 or stop + 1
            if place - SLOT > first:
                self._urn += [iter(range(place - SLOT, first, -SLOT))] * COMMONER_WEIGHT
            self._urn.append(iter(range(place + SLOT, stop, SLOT)))

    def add_trick(self, draw: Draw) -> bool:
        """Add one if there is room and the language has one.

        A side grows likelier with each trick it gives (Pólya's urn). With fixed odds, the true chunk
        would tend to one place in the order of frequency.
        """
        while self._urn and len(self.chunks) < MOST_CHUNKS:
            side = self._urn[draw() % len(self._urn)]
            if trick := self._first_fair(side):
                self.chunks.append(trick)
                self._urn.append(side)
                return True
            self._urn = [other for other in self._urn if other is not side]
        return False

    def _first_fair(self, side: Iterator[int]) -> str | None:
        """The side's next chunk that leaves the lexicon, at a place where the lexicon can be trusted.

        No list has every compound and inflection. So a trick breaks off neither straight after a
        whole word, nor at the last letter of an ending (OSCURI+TA, where only OSCURITO is listed).
        """
        stock, (letters, (length, _, ends_word), _, risky) = self._stock, self.fork
        listed, heard, cuts = self._trail
        text, lexicon = stock.sequel_text, stock.reader.lexicon
        children, first_child, bits = lexicon.children, lexicon.first_child, lexicon.bits
        telling = length - 1 if ends_word and length > 1 else length
        for place in side:
            node = listed
            for letter in text[place : place + telling]:
                onward, bit = children[node], bits[letter]
                if not onward & bit:
                    break
                node = first_child[node] + (onward & bit - 1).bit_count()
            else:
                continue
            if lexicon.word[node] != NOWHERE and (node != listed or len(letters) >= SHORTEST_STEM):
                continue
            chunk = text[place : place + length]
            if (
                chunk not in self.chunks
                and (heard == NOWHERE or stock.reader.corpus.walk(chunk, heard) == NOWHERE)
                and (not risky or stock.decent(letters, chunk))
                and not (cuts and stock.is_compound(letters + chunk, cuts))
            ):
                return chunk
        return None


def hide_tricks(forks: list[Fork], count: int, stock: Stock, draw: Draw) -> dict[str, tuple[str, ...]] | None:
    """The offers with `count` tricks, one or more in each, or None if too few are fair."""
    offers = []
    # Short endings are the likeliest to have no fair trick, so they go first.
    for fork in sorted(forks, key=lambda fork: fork.shape.length if fork.shape.ends_word else MOST_CHUNKS):
        offers.append(_Offer(fork, stock.trail(fork.letters), stock))
        if not offers[-1].add_trick(draw):
            return None
    # The next trick goes where a guess is safest.
    risks = [1.0] * len(offers)
    for _ in range(count - len(offers)):
        while True:
            least = min(risks)
            if least == MOST_CHUNKS:
                return None
            offer = offers[safest := risks.index(least)]
            if offer.add_trick(draw):
                risks[safest] = len(offer.chunks) / (len(offer.fork.chunks) + 1)
                break
            risks[safest] = MOST_CHUNKS
    chunks_after = {offer.fork.letters: offer.chunks for offer in offers}
    choices = {fork.letters: _shuffled(chunks_after[fork.letters], draw()) for fork in forks}
    # Chunks that stand side by side are read as one line.
    return choices if all(stock.decent("", "".join(chunks)) for chunks in choices.values()) else None


def _shuffled(chunks: list[str], lot: int) -> tuple[str, ...]:
    for last in range(len(chunks) - 1, 0, -1):
        lot, other = divmod(lot, last + 1)
        chunks[last], chunks[other] = chunks[other], chunks[last]
    return tuple(chunks)
