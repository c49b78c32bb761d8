import datetime as dt

import pytest
from playwright.sync_api import expect

from puzzles.editor.wording import seen_name, slot_url, theme_url
from puzzles.editorial import review
from puzzles.editorial.changes import Change
from puzzles.editorial.occasions import version_of
from puzzles.editorial.themes import Writing, save_theme
from puzzles.editorial.themes import version_of as theme_version
from puzzles.workbench.bench import Workbench
from puzzles.workbench.saving import relocate
from tests.editor.desks import click, faults
from tests.sites import decide, key

pytestmark = pytest.mark.xdist_group("editor")
EPIPHANY, TUESDAY = key(2), key(1)
FAIR = {
    "clue": "Roll up",
    "spangrams": "fairground, county fair",
    "words": "carousel, stall, prize, ticket, popcorn, balloon, tent, ride, pony, wheel, candy, clown",
}


@pytest.fixture
def desk(new_desk):
    """In Ireland, the third day of the stock is an occasion."""
    return new_desk(language={"en": {"country": "IE"}})


def occasion_of(desk, slot_key):
    slot, revision = desk.stored(slot_key)
    return revision.document(slot).occasion


def told(response):
    assert response.status_code == 200, response.text
    return response.json()["message"]


def test_an_editor_adds_an_occasion_with_a_theme_and_the_stock_follows(desk):
    page = desk.page("/occasions/en")
    page.get_by_label("Name").fill("Town <b>fair")
    page.get_by_label("Day", exact=True).fill("the first Tuesday of January")
    click(page, "Add the occasion")
    expect(page.locator("#toast")).to_contain_text("Town <b>fair next falls on Tue 5 Jan 2027")
    assert faults(page) == []
    page.get_by_label("Write a theme for Town <b>fair").click()
    for name, text in FAIR.items():
        page.locator(f".writing [name={name}]").fill(text)
    click(page, "Save the theme")
    expect(page.locator("#toast")).to_contain_text("is for Town <b>fair, and can be pinned. Made 1 new draft")
    assert (desk.puzzle(TUESDAY)["theme"], occasion_of(desk, TUESDAY)) == ("Roll up", "town-b-fair")
    page.goto("/")
    expect(page.locator(".occasions td a")).to_have_text(["Town <b>fair", "Epiphany"])
    assert faults(page) == []


def test_turning_an_occasion_off_replaces_a_draft_and_asks_before_an_approved_puzzle(desk):
    client = desk.client()

    def turn(on):
        return client.post("/occasions/en/turn", data={"occasion": "epiphany", "on": on})

    assert told(turn(0)) == "Turned off Epiphany. Made 1 new draft."
    assert occasion_of(desk, EPIPHANY) is None
    assert "Epiphany" not in client.get("/").text
    assert told(turn(0)) == "Turned off Epiphany."
    told(turn(1))
    assert occasion_of(desk, EPIPHANY) == "epiphany"

    decide(desk.site, review.approve, EPIPHANY)
    answer = turn(0)
    assert (answer.json()["warned"], "is still on a theme for Epiphany" in told(answer)) == (True, True)
    seen = seen_name(EPIPHANY, desk.stored(EPIPHANY)[0].revision)
    assert (occasion_of(desk, EPIPHANY), seen in client.get("/occasions/en").text) == ("epiphany", True)
    assert told(client.post("/occasions/en/replace", data={"slot": seen})).startswith("Replaced 1 puzzle")
    assert occasion_of(desk, EPIPHANY) is None
    assert client.post("/occasions/en/replace", data={"slot": seen}).status_code == 409


def test_a_pin_wins_and_a_feasts_theme_on_another_day_marks_no_occasion(desk):
    client, newsroom = desk.client(), desk.site.newsroom("en")
    ordinary = desk.stored(key(0))[0].theme_id
    for slot_key, theme in (EPIPHANY, ordinary), (TUESDAY, newsroom.themes_for("christmas")[0].id):
        change = Change(attempt=1, pin=True, theme=theme)
        told(client.post(slot_url(slot_key, "save"), data={"revision": 1, "change": str(change)}))
        assert occasion_of(desk, slot_key) is None
        told(client.post(slot_url(slot_key, "reject"), data={"revision": 2, "reason": "dull"}))
        slot = desk.stored(slot_key)[0]
        assert (slot.revision, slot.theme_id, occasion_of(desk, slot_key)) == (3, theme, None)
    assert 'id="behind"' not in client.get("/occasions/en").text


def test_an_occasions_puzzle_stays_on_its_day(desk):
    for seen, swap in ({EPIPHANY: 1, TUESDAY: 1}, False), ({TUESDAY: 1, EPIPHANY: 1}, True):
        with pytest.raises(review.RefusedError, match="is for Epiphany, and stays on its day"):
            relocate(desk.site, seen, desk.site.actor("editor"), swap)


def test_the_alternatives_of_a_hard_day_begin_with_its_occasion_and_stay_hard(new_desk):
    site = new_desk(stocked=False, games="wordsearch").site
    bench = Workbench(site, key(0, "wordsearch")._replace(date=dt.date(2027, 12, 25)))
    first = bench.result(next(bench.alternatives()))
    assert (first.difficulty, first.theme.occasion) == ("hard", "christmas")
    assert bench.editing.clue(bench.editing.game.puzzle_model(**first.puzzle)) == first.theme.clue


def test_what_cannot_be_done_to_an_occasion_is_refused_with_the_reason(new_desk):
    desk = new_desk(stocked=False)
    client = desk.client()
    told(client.post("/occasions/en/save", data={"name": "Fair", "day": "5 June"}))
    told(client.post("/themes/en/save", data=FAIR | {"occasion": "fair"}))
    fair = {"occasion": "fair", "version": version_of(desk.site.newsroom("en").occasions["fair"])}
    for path, form, reason in (
        ("/occasions/en/save", {"name": "fair", "day": "6 June"}, "already an occasion"),
        ("/occasions/en/save", {"name": "Gala", "day": "31 June"}, "first Saturday of June"),
        ("/occasions/en/save", {"name": " ", "day": "6 June"}, "needs a name"),
        ("/occasions/en/save", fair | {"name": "Fair", "day": "6 June", "version": "old"}, "was changed"),
        ("/occasions/en/delete", fair | {"occasion": "easter"}, "shipped occasion"),
        ("/occasions/en/delete", fair, "has the theme"),
        ("/occasions/en/turn", {"occasion": "gala", "on": 0}, "no occasion"),
        ("/themes/en/save", FAIR | {"occasion": "gala"}, "no occasion"),
        ("/themes/en/save", FAIR | {"occasion": "fair", "first": "06-01", "last": "06-09"}, "not both"),
    ):
        answer = client.post(path, data=form)
        assert (answer.is_client_error, reason in answer.text) == (True, True), answer.text
    assert "Sun 6 Jun" in told(
        client.post("/occasions/en/save", data=fair | {"name": "Fair", "day": "June 6"})
    )


def test_saving_a_theme_keeps_what_the_form_does_not_change(new_desk):
    desk = new_desk(stocked=False)
    client, shipped = desk.client(), desk.site.newsroom("en").themes_for("christmas")[0]
    theme = shipped.model_copy(update={"message": "Ho ho", "children": (shipped.words[0].word,)})
    with desk.site.store.writing() as session:
        save_theme(session, "en", theme, desk.site.actor("editor"))

    def saved(**changes):
        old = desk.site.newsroom("en").themes[theme.id]
        form = Writing.of(old).model_dump() | {"theme": old.id, "version": theme_version(old)}
        told(client.post("/themes/en/save", data=form | changes))
        new = desk.site.newsroom("en").themes[theme.id]
        return new.occasion, new.message, new.children

    assert '<option value="christmas" lang="en" selected>' in client.get(theme_url("en", theme.id)).text
    assert saved(clue="Seconds") == saved(occasion="", audience="") == ("christmas", "Ho ho", theme.children)
    assert saved(occasion="-", audience="general") == (None, "Ho ho", ())
    assert len(saved(audience="children")[2]) == len(theme.words + theme.spangrams)
