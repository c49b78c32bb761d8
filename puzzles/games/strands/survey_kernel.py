"""Find the words of a trie on a finished board: bonus words, banned ones, and spare theme words."""

import numpy as np
from numpy.typing import NDArray

from puzzles.games.jit import bare_kernel, count_bits
from puzzles.games.jit_workspace import row_of
from puzzles.games.strands.cells_kernel import opened

MOST_STEPS = 200_000
"""An ordinary board takes a few thousand."""
QUEUE_SIZE = 2 * (MOST_STEPS + 8)


@bare_kernel
def trace_words(
    memory: bytearray,
    children: NDArray[np.uint64],
    first_child: NDArray[np.int32],
    word_at: NDArray[np.int32],
    shortest: int,
    scratch: NDArray[np.int64],
    found: NDArray[np.int32],
) -> int:
    """Note in `found` the word of each trace, and return how many there are, or -1 for too many.

    A trace that only follows a placed word's path, in either direction, is noted as `~word`.
    Traces wait in a queue. Each writes all eight of its next steps there, and only those that lead on are
    counted, so there is no branch to mispredict and the trie's reads overlap.
    """
    board, queue, head, tail, count = opened(memory), row_of(scratch), 0, 0, 0
    onward, first = row_of(children)[0], row_of(first_child)[0]
    for word in range(board.count):
        behind = 0
        for place in range(board.start[word], board.start[word + 1]):
            cell, code = board.route[place], board.letters[place]
            board.code[cell] = code
            board.along[cell] = behind | (place + 1 < board.start[word + 1]) << board.route[place + 1 & 63]
            # A trace is its node, whether it has kept to one path, and its last cell; and then all its cells.
            queue[tail] = first + count_bits(onward & (1 << code) - 1) << 7 | 64 | cell
            queue[tail + 1] = behind = 1 << cell
            tail += 2 * (onward >> code & 1)
    while head < tail:
        if count == len(found) or tail > 2 * MOST_STEPS:
            return -1
        node, follows, cell, used = queue[head] >> 7, queue[head] >> 6 & 1, queue[head] & 63, queue[head + 1]
        word, onward, first = row_of(word_at)[node], row_of(children)[node], row_of(first_child)[node]
        row_of(found)[count] = word ^ -follows
        count += (word >= 0) & (count_bits(used) >= shortest)
        along = board.along[cell] * follows
        for side in range(8):
            other = board.ring[8 * cell + side]
            code = board.code[other]
            queue[tail] = (
                first + count_bits(onward & (1 << code) - 1) << 7 | (along >> other & 1) << 6 | other
            )
            queue[tail + 1] = used | 1 << other
            tail += 2 * (onward >> code & ~used >> other & 1)
        head += 2
    return count
