import datetime as dt

import pytest
from playwright.sync_api import expect

from puzzles.games.document import Document
from puzzles.games.handmade import taken
from puzzles.games.making import Recipe
from puzzles.games.registry import load_game
from tests.site.playing import Mouse, result, win

BELOW_OUR_STANDARDS = {
    "strands": {"grid": ["OCEAN", "SHIEL", "WRTPL", "ECKSY"], "words": ["ocean", "ship", "telly", "wrecks"]},
    "wordsearch": {
        "grid": ["#SUNFLOWER#", "QZJKSUNVOXB", "##OWL######"],
        "words": ["sun", "sunflower", "ox"],
    },
    "boggle": {"grid": ["SHIP", "EATQ", "RNOZ"], "words": ["ship", "zonea", "qit"]},
}


@pytest.mark.parametrize("game", BELOW_OUR_STANDARDS)
def test_a_hand_made_puzzle_that_misses_our_standards_can_be_won(start, game):
    content = taken(BELOW_OUR_STANDARDS[game], Recipe(game, "en", "easy", 0, load_game(game).options_model()))
    assert content.puzzle["overruled"]
    place = {"game": game, "language": "en", "date": dt.date(2027, 1, 4), "revision": 1}
    document = Document(**place, difficulty=content.difficulty, puzzle=content.puzzle)
    page = start(document)
    win(Mouse(page), document)
    expect(result(page)).to_contain_text("Well done!")
