"""The built-in games keep the contract. tests/plugins holds the example to it, and shows that it can fail."""

import pytest

from puzzles.games.contract import check_contract
from puzzles.games.registry import GAME_IDS


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_game_keeps_the_contract(game_id):
    check_contract(game_id)
