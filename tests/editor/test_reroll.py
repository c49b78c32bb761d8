"""A re-roll shows its board without a new page, and the standby is never left behind."""

import json

from playwright.sync_api import expect

from puzzles.editor.wording import slot_url
from tests.editor.desks import click, press
from tests.sites import key


def test_the_board_changes_in_place_and_can_be_rolled_again_and_undone(desk):
    page = desk.page(slot_url(key(1), revision=1))
    page.evaluate("window.isSamePage = true")
    click(page, "Re-roll")
    expect(page.locator(".card-head")).to_contain_text("Revision 2")
    second = desk.puzzle(key(1))
    press(page, "o")
    expect(page.locator(".card-head")).to_contain_text("Revision 3")
    expect(page.locator("#history")).to_contain_text("Revision 3")
    assert (page.evaluate("window.isSamePage"), page.url.endswith(slot_url(key(1)))) == (True, True)
    click(page, "Undo")
    expect(page.locator(".card-head")).to_contain_text("Revision 4")
    assert desk.puzzle(key(1)) == second


def test_the_standby_follows_a_re_roll_of_its_last_day_and_of_a_puzzle_that_it_borrows(new_desk, tmp_path):
    def grids():
        names = (name for name, _ in site.standby.listing() if name.endswith("05/strands.json"))
        return [json.loads(site.standby.get(name))["puzzle"]["grid"] for name in names]

    def post(offset, action, revision):
        client.post(slot_url(key(offset), action), data={"revision": revision}).raise_for_status()

    settings = {"standby_url": str(tmp_path / "standby"), "standby_days": 1}
    desk = new_desk(**settings)
    site, client = desk.site, desk.client()
    post(1, "reroll", 1)
    assert grids() == [desk.puzzle(key(1))["grid"]]

    strict = {"database_url": site.settings.database_url, "publish_url": site.settings.bucket}
    client = new_desk(stocked=False, review="required", **settings | strict).client()
    post(2, "approve", 1)
    assert grids() == [desk.puzzle(key(2))["grid"]]
    post(2, "reroll", 1)
    assert grids() == []
