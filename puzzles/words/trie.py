"""A trie in three flat arrays, which kernels can walk and workers can memory-map."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ROOT = 0
NOWHERE = -1
BLANK = 63
"""A code that no letter has."""


class Trie(NamedTuple):
    """Nodes are in breadth-first order, so a node's children stand side by side, in letter order."""

    children: NDArray[np.uint64]
    """Bit n is set when the letter with code n leads on from this node."""
    first_child: NDArray[np.int32]
    word: NDArray[np.int32]
    """The position of the word that ends here, or NOWHERE."""

    def walk(self, codes: Iterable[int], node: int = ROOT) -> int:
        """The node that these letters lead to, or NOWHERE when no word starts so."""
        for code in codes:
            letters: int = self.children.item(node)
            if not letters >> code & 1:
                return NOWHERE
            node = self.first_child.item(node) + (letters & ((1 << code) - 1)).bit_count()
        return node

    def find(self, codes: Iterable[int]) -> int:
        """The position of this word, or NOWHERE."""
        node = self.walk(codes)
        return NOWHERE if node == NOWHERE else int(self.word.item(node))

    def find_all(self, words: Sequence[bytes]) -> NDArray[np.int32]:
        """`find` for many at once."""
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        letters = np.uint64(1) << np.frombuffer(b"".join(words), np.uint8)
        found, starts = np.full(len(words), NOWHERE, np.int32), np.cumsum(lengths) - lengths
        walking, depth = np.flatnonzero(lengths), 0
        node = np.full(len(walking), ROOT)
        while len(walking):
            onward, letter = self.children[node], letters[starts[walking] + depth]
            node = self.first_child[node] + np.bitwise_count(onward & letter - np.uint64(1))
            depth += 1
            leads_on, ends = onward & letter > 0, lengths[walking] == depth
            found[walking[leads_on & ends]] = self.word[node[leads_on & ends]]
            walking, node = walking[leads_on & ~ends], node[leads_on & ~ends]
        return found

    def walks(
        self, codes: NDArray[np.uint8], begins: NDArray[np.intp]
    ) -> Iterator[tuple[NDArray[np.intp], NDArray[np.bool_]]]:
        """From many places in the codes at once, a letter at a time: where the walks that go on have got to,
        and which of them have just spelled a word. The codes end in a BLANK."""
        nodes = np.full(len(begins), ROOT)
        while len(begins):
            onward, letter = self.children[nodes], np.uint64(1) << codes[begins]
            going = np.flatnonzero(onward & letter != 0)
            earlier = np.bitwise_count(onward[going] & letter[going] - np.uint64(1))
            begins, nodes = begins[going] + 1, self.first_child[nodes[going]].astype(np.intp) + earlier
            yield begins, self.word[nodes] != NOWHERE

    def branches(self, node: int) -> Iterator[tuple[int, int]]:
        """Each letter that leads on from `node`, with the node it leads to."""
        letters: int = self.children.item(node)
        child: int = self.first_child.item(node)
        while letters:
            yield (letters & -letters).bit_length() - 1, child
            letters &= letters - 1
            child += 1


class Speller:
    """A trie that is walked by folded letters, with no step through their codes or through NumPy."""

    def __init__(self, trie: Trie, letters: str) -> None:
        self.children, self.first_child, self.word = trie.children.data, trie.first_child.data, trie.word.data
        self.bits = {letter: 1 << code for code, letter in enumerate(letters)}
        self._made_from = trie, letters

    def __reduce__(self) -> tuple[type["Speller"], tuple[Trie, str]]:
        return type(self), self._made_from

    def walk(self, letters: str, node: int = ROOT) -> int:
        """The node that these letters lead to, or NOWHERE when no word starts so."""
        children, first_child, bits = self.children, self.first_child, self.bits
        for letter in letters:
            onward, bit = children[node], bits.get(letter, 0)
            if not onward & bit:
                return NOWHERE
            node = first_child[node] + (onward & bit - 1).bit_count()
        return node

    def find(self, letters: str, node: int = ROOT) -> int:
        """The position of the word that these letters finish, or NOWHERE."""
        node = self.walk(letters, node)
        return NOWHERE if node == NOWHERE else self.word[node]


def build_trie(words: Sequence[bytes]) -> Trie:
    """A trie of encoded words, which must be sorted, distinct and not empty."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    letters = np.frombuffer(b"".join(words), np.uint8)
    starts = np.cumsum(lengths) - lengths
    size = len(letters) + 1
    trie = Trie(np.zeros(size, np.uint64), np.zeros(size, np.int32), np.full(size, NOWHERE, np.int32))

    growing = np.arange(len(words))
    parents = np.zeros(len(words), np.int64)
    count, depth = 1, 0
    while len(growing):
        codes = letters[starts[growing] + depth]
        new_parent = np.concatenate(([True], parents[1:] != parents[:-1]))
        new_node = new_parent | np.concatenate(([True], codes[1:] != codes[:-1]))
        nodes = count - 1 + np.cumsum(new_node)
        trie.first_child[parents[new_parent]] = nodes[new_parent]
        bits = np.uint64(1) << codes[new_node].astype(np.uint64)
        np.bitwise_or.at(trie.children, parents[new_node], bits)
        count, depth = int(nodes[-1]) + 1, depth + 1
        ended = lengths[growing] == depth
        trie.word[nodes[ended]] = growing[ended]
        growing, parents = growing[~ended], nodes[~ended]
    return Trie(trie.children[:count].copy(), trie.first_child[:count].copy(), trie.word[:count].copy())
