import pytest

from tests.stateful.editors import DONE, Editors
from tests.stateful.site_state import run_machine

EVERYTHING = {"approve", "reject", "edit", "re-roll", "pin", "move", "ban", "replace", "lift", "rule"}
EVERYTHING |= {"correct", "roll back", "withdraw", "undo", "carry", "update", "day"}


def test_what_editors_decide_is_what_players_get(new_database):
    DONE.clear()
    run_machine(Editors, new_database, examples=3, steps=25)
    assert len(DONE) >= 6


@pytest.mark.soak
def test_it_stays_so_through_long_runs(new_database):
    DONE.clear()
    run_machine(Editors, new_database, examples=60, steps=60)
    print(dict(DONE))
    assert EVERYTHING - set(DONE) == set()
