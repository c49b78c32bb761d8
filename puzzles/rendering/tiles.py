"""How a tile of several letters is written. The player's `letters.js` does the same."""


def tile_face(tile: str) -> str:
    """As at the start of a word: Qu, but IJ, whose halves are never of different case."""
    return tile if tile == "IJ" else tile[:1] + tile[1:].lower()
