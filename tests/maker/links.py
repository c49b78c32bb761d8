"""Version 1 links, written from docs/maker.md alone, so that tests can say anything in one."""

import base64

import numpy as np

E, SE, S, SW, W, NW, N, NE = range(8)

ROWS = [("Colours", 0, [E] * 5 + [S]), ("green", 10, [W] * 4), ("purple", 12, [E] * 5)]
"""Three rows of six: COLOUR, NEERGS and PURPLE."""
ACROSS = [("tiger", 0, [E]), ("trout", 0, [S]), ("zebra", 49, [E])]


def strands_link(entries=ROWS, clue="Paint box", rows=3, columns=6, **header):
    return _link(header.pop("game", 0), rows, columns, clue, entries, **header)


def wordsearch_link(entries=ACROSS, clue="Animals", rows=8, columns=8, seed=7, **header):
    return _link(1, rows, columns, clue, entries, seed=seed, **header)


def _link(game, rows, columns, clue, entries, difficulty=0, seed=None):
    fields = [(game, 3), (difficulty, 2), (rows, 5), (columns, 5), (len(entries), 6)]
    fields += [] if seed is None else [(seed, 16)]
    for _, cell, steps in entries:
        fields.append((cell, (rows * columns - 1).bit_length()))
        fields += [(len(steps), 6)] if seed is None else []
        fields += [(step, 3) for step in steps]
    bits = [int(bit) for value, width in fields for bit in f"{value:0{width}b}"]
    text = "\n".join([clue, *(display for display, _, _ in entries)])
    return sealed(np.packbits(bits).tobytes() + text.encode())


def sealed(data):
    body = "1." + base64.urlsafe_b64encode(data).decode().rstrip("=")
    check = 0x811C9DC5
    for byte in body.encode():
        check = (check ^ byte) * 0x01000193 % 2**32
    return body + np.base_repr(check % 36**5, 36).lower().zfill(5)


def unsealed(link):
    return base64.urlsafe_b64decode(link[2:-5] + "===")
