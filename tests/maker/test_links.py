"""Links that must open for ever, and links that must not open."""

import json
from pathlib import Path

import pytest

from puzzles.games.rng import Rng
from puzzles.games.strands.check import check_layout
from puzzles.games.strands.model import Puzzle
from puzzles.games.wordsearch.reading import Lines
from puzzles.words.blocklist import Blocklist
from tests.maker.links import (
    ACROSS,
    NE,
    NW,
    ROWS,
    SE,
    SW,
    E,
    N,
    S,
    W,
    sealed,
    strands_link,
    unsealed,
    wordsearch_link,
)
from tests.maker.modules import NOTHING_BLOCKED

PINNED = json.loads(Path(__file__).with_name("version-1.json").read_text("utf-8"))
"""Add to these, and never change one: players hold links like them."""
SPANGRAM, GREEN, PURPLE = ROWS

DAMAGED = {
    "empty": "",
    "no version": strands_link()[2:],
    "too long": strands_link(clue=" " * 4_000),
    "markup": "1.<img/src=x>abcde",
    "no bytes": sealed(b""),
    "an unknown game": strands_link(game=5),
    "an unknown difficulty": strands_link(difficulty=3),
    "a long clue": strands_link(clue="x" * 101),
    "more words than paths": strands_link(clue="one\ntwo"),
    "a huge board": strands_link(rows=31, columns=31),
    "C1: a bare cell": strands_link([SPANGRAM, GREEN, ("purpl", 12, [E] * 4)]),
    "C1: a shared cell": strands_link([SPANGRAM, GREEN, ("purple", 12, [E] * 4 + [N])]),
    "C1: off the board": strands_link([SPANGRAM, GREEN, ("purple", 13, [E] * 5)]),
    "C2: a short path": strands_link([SPANGRAM, GREEN, ("purples", 12, [E] * 5)]),
    "C2: a foreign letter": strands_link([SPANGRAM, GREEN, ("purpl€", 12, [E] * 5)]),
    "C2: markup in a word": strands_link([SPANGRAM, GREEN, ("<purple>", 12, [E] * 5)]),
    "C3": strands_link([SPANGRAM, ("green", 10, [W, W, W, SW]), ("purple", 6, [SE, E, E, E, E])]),
    "C4": strands_link([SPANGRAM, GREEN, ("nimble", 12, [E] * 5)]),
    "C4: too many traces": strands_link(
        [("a" * 17 + "b", 0, [E] * 5 + [S] + [W] * 5 + [S] + [E] * 5), ("cdefgh", 18, [E] * 5)], rows=4
    ),
    "C5": strands_link([GREEN, SPANGRAM, PURPLE]),
    "words that disagree": wordsearch_link([*ACROSS, ("horse", 1, [S])]),
    "a word off the grid": wordsearch_link([*ACROSS, ("horse", 62, [E])]),
    "a word against the rules": wordsearch_link([*ACROSS, ("horse", 63, [NW])]),
    "a word twice": wordsearch_link([*ACROSS, ("Zebra", 58, [E])]),
    "a word spelled by others": wordsearch_link(
        [("cow", 0, [E]), ("ant", 8, [E]), ("tip", 16, [E]), ("cat", 56, [NE])], difficulty=2
    ),
    "a huge grid": wordsearch_link(rows=31, columns=31),
}


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: f"{pinned['game']}-{pinned['language']}")
def test_a_version_1_link_opens_as_it_always_did(modules, pinned):
    [opened] = modules.open([pinned["link"]], language=pinned["language"], blocklist=NOTHING_BLOCKED)
    puzzle = opened["puzzle"]
    answers = [puzzle["spangram"], *puzzle["words"]] if "spangram" in puzzle else puzzle["words"]
    assert {
        "link": pinned["link"],
        "language": pinned["language"],
        "id": opened["id"],
        "game": opened["game"],
        "difficulty": opened["difficulty"],
        "clue": puzzle["theme"],
        "grid": " ".join(map("".join, puzzle["grid"])),
        "words": {entry["display"]: " ".join(f"{r},{c}" for r, c in entry["path"]) for entry in answers},
    } == pinned


def test_the_documented_format_is_the_one_that_is_read_and_written(modules):
    links = [strands_link(), wordsearch_link()]
    strands, search = modules.open(links, blocklist=NOTHING_BLOCKED)
    assert list(map("".join, strands["puzzle"]["grid"])) == ["COLOUR", "NEERGS", "PURPLE"]
    assert "".join(search["puzzle"]["grid"][6][1:6]) == "ZEBRA"
    assert (
        modules.run("(links, { readLink, writeLink }) => links.map(readLink).map(writeLink)", links) == links
    )


def test_a_link_that_breaks_a_rule_is_damaged(modules):
    reasons = modules.open(list(DAMAGED.values()), blocklist=NOTHING_BLOCKED)
    assert dict(zip(DAMAGED, reasons, strict=True)) == dict.fromkeys(DAMAGED, "damaged")


def test_a_link_that_is_cut_or_mistyped_never_opens_as_another_puzzle(modules):
    link = PINNED[0]["link"]
    cut = [link[:end] for end in range(len(link))]
    mistyped = [link[:at] + "ab"[link[at] == "a"] + link[at + 1 :] for at in range(len(link))]
    assert set(modules.open(cut + mistyped)) == {"damaged"}
    assert modules.open(["2" + link[1:]]) == ["newer"]
    assert modules.open([link + ")."], blocklist=NOTHING_BLOCKED) == modules.open(
        [link], blocklist=NOTHING_BLOCKED
    )


def test_whatever_opens_after_its_bits_are_changed_is_a_sound_puzzle(modules):
    rng, links = Rng(1), []
    for link in [strands_link(), wordsearch_link(), PINNED[0]["link"]] * 300:
        data = bytearray(unsealed(link))
        data[rng.below(len(data))] ^= 1 << rng.below(8)
        links.append(sealed(data))
    opened = [each for each in modules.open(links, blocklist=NOTHING_BLOCKED) if each != "damaged"]
    assert 100 < len(opened) < 800
    for each in opened:
        puzzle = each["puzzle"]
        if each["game"] == "strands":
            assert check_layout(Puzzle.model_validate(puzzle)) == []
        else:
            lines = Lines(puzzle["grid"])
            for entry in puzzle["words"]:
                assert {frozenset(path) for path in lines.places(entry["word"])} == {
                    frozenset(map(tuple, entry["path"]))
                }


@pytest.mark.parametrize(
    "clue", ["toad", "A TOAD!", "to-ad", "t o a d", "to\u200bad", "to\u034fad", "ｔｏａｄ", "tóad's", "1toad"]
)
def test_a_blocked_word_in_the_clue_is_refused_however_it_is_written(modules, clue):
    links = [strands_link(clue=clue), wordsearch_link(clue=clue)]
    assert modules.open(links, blocklist=Blocklist(sensitive=frozenset({"TOAD"}))) == ["blocked"] * 2


def test_a_later_blocklist_stops_an_old_link_only_by_its_clue_or_answers(modules):
    links = [strands_link(), wordsearch_link()]
    assert modules.open(links, blocklist=Blocklist(frozenset({"GREEN", "TIGER"}))) == ["blocked"] * 2
    strands, search = modules.open(links, blocklist=NOTHING_BLOCKED)
    in_filler = "".join(search["puzzle"]["grid"][7][:4])
    later = Blocklist(frozenset({"PEEL", "PAIN", "IR", in_filler}))
    still, refilled = modules.open(links, blocklist=later)
    assert still == strands
    assert refilled["puzzle"]["words"] == search["puzzle"]["words"]
    assert not list(Lines(refilled["puzzle"]["grid"]).places(in_filler))
