"""Choose what a tree is grown from: a start, the word to aim at, and the goals that may stand beside it."""

from puzzles.games.lexagons.ramp import START_LENGTH, Demands
from puzzles.games.lexagons.stock import Start, Stock
from puzzles.games.lexagons.tables import WIDTH
from puzzles.games.lexagons.turns import Allowance
from puzzles.games.rng import Draw, any_bit

START_DRAWS, ENOUGH_HEADWORDS = 4, 3
"""Of so many starts, a tree grows from the one with the most dictionary forms, or the first with enough.

Asking for more would raise the quality, but bring back the same few starts every eighth day.
"""

Prospect = tuple[Start, int, int]
"""A start, its aim and its goals. The aim is featured, and it or a rarer goal will score ten points."""


def prospect(
    stock: Stock, allowance: Allowance, used: set[str], asked: Demands, draw: Draw
) -> Prospect | None:
    """None if the draws met no start that could fork."""
    starts, best, most = allowance.starts(asked.lengths)[0], None, -1
    for _ in range(START_DRAWS):
        while stock.start_letters[number := starts[draw() % len(starts)]] in used:
            pass
        start = stock.start(number)
        goals = start.goals(asked)
        tops = goals & start.featured & allowance.tops(start)
        plain = tops & start.for_children if asked.plain else 0
        # Dictionary forms come first: inflections outnumber them, and are duller.
        heads = tops & start.headwords
        if not (aims := heads & plain or plain or heads or tops):
            continue
        # A rare aim leaves the most room, since most words that are rarer still have to stay out.
        aim = any_bit(aims ^ aims & start.commoner[WIDTH // 2] or aims, draw)
        goals = heads | aims | goals & start.commoner[start.sixteenths[aim]]
        vowels = goals & start.vowel[START_LENGTH]
        goals = vowels if vowels >> aim & 1 else goals ^ vowels
        if goals & goals - 1 and (families := (goals & start.headwords).bit_count()) > most:
            best, most = (start, aim, goals), families
            if families >= ENOUGH_HEADWORDS:
                break
    return best
