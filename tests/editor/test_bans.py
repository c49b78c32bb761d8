"""Bans from the desk: families, what they reach, and what Replace keeps."""

import pytest
from playwright.sync_api import expect

from puzzles.editor.wording import slot_url
from puzzles.editorial import bans, words
from puzzles.editorial.changes import Change
from puzzles.importing.lists import export_list
from puzzles.pipeline.runs import run_release
from puzzles.workbench import ban_search
from tests.editor.desks import click
from tests.editor.forms import Page
from tests.sites import day, key, published, slot_at

pytestmark = pytest.mark.xdist_group("editor")
WEATHER = (
    "storm drain, gutter, puddle, drizzle, umbrella, poncho, cloud, rainbow, thunder, shower, boots, mist"
)


@pytest.fixture
def bare(new_desk):
    return new_desk(stocked=False, languages="en,es")


def ends(desk, language="en"):
    with desk.site.store.reading() as session:
        return {ban.word: ban.until for ban in words.bans(session, language)}


def names(desk, language="en"):
    with desk.site.store.reading() as session:
        return [ban.name for ban in bans.every_ban(session, language)]


def told(client, address, **fields):
    return client.post(address, data=fields).raise_for_status().json()["message"]


def replace(client):
    action, fields = Page(client.get("/bans/en")).form("/replace")
    return told(client, action, **fields)


def test_a_family_is_shown_before_it_is_saved_and_a_form_can_be_unticked_or_added(bare):
    page = bare.page("/bans/en")
    page.get_by_label("More forms").fill("floodlight")
    page.wait_for_load_state()
    at_once = "(box) => { box.value = 'flood'; box.form.requestSubmit() }"  # before the forms can show
    page.get_by_label("Word", exact=True).evaluate(at_once)
    expect(page.locator("#toast")).to_contain_text("Not banned yet")
    assert ends(bare) == {}
    page.get_by_label("floods", exact=True).uncheck()
    click(page, "Ban it")
    expect(page.locator("#bans")).to_contain_text("FLOOD")
    expect(page.locator("#bans > li")).to_have_count(1)
    assert {"FLOOD", "FLOODED", "FLOODLIGHT", "FLOODS"} - ends(bare).keys() == {"FLOODS"}

    page.locator("#bans summary").click()
    click(page, "Allow FLOODED alone")
    expect(page.locator("#toast")).to_contain_text("Lifted the ban on FLOODED. Still banned: FLOOD")
    click(page, "Lift the ban on FLOOD")
    expect(page.locator("#bans")).to_contain_text("None.")
    assert ends(bare) == {}


@pytest.mark.parametrize("as_rows", [False, True])
def test_a_family_is_one_ban_that_exports_as_a_row_for_each_form(bare, as_rows):
    client, family = bare.client("admin"), words.forms_of("es", words.typed_word("es", "quemar"))
    if as_rows:  # as an earlier release, or an import, stored it
        with bare.site.store.writing() as session:
            words.ban(session, "es", family, None, bare.site.actor())
    else:
        told(client, "/bans/es", word="quemar", forms=True)
    assert (names(bare, "es"), len(family) > 20) == (["QUEMAR"], True)
    assert export_list(bare.site, "bans", "es", False).count(b"\n") == len(family) + 1
    told(client, "/bans/es/lift", word="QUEMAR")
    assert ends(bare, "es") == {}


def test_a_dated_ban_cuts_a_longer_one_short_only_when_asked(bare):
    client, dated = bare.client(), {"word": "flood", "forms": True, "until": str(day(9))}
    for word, until in ("floods", ""), ("flood", ""), ("flooded", day(3)):
        told(client, "/bans/en", word=word, until=str(until))
    assert "The ban on FLOOD, FLOODS still holds for good" in told(client, "/bans/en", **dated)
    assert [ends(bare)[word] for word in ("FLOOD", "FLOODS", "FLOODED")] == [None, None, day(9)]
    assert "Cut a longer ban short" in client.get("/bans/en/family?word=flood").text
    told(client, "/bans/en", **dated, shorten=True)
    assert set(ends(bare).values()) == {day(9)}


def test_a_form_in_two_families_stays_banned_until_both_are_lifted(bare):
    client = bare.client()
    told(client, "/bans/en", word="leaf", also="leaves", until=str(day(3)))
    told(client, "/bans/en", word="leave", also="leaves")
    assert told(client, "/bans/en/lift", word="leave") == "Lifted the ban on LEAVE. Still banned: LEAVES."
    assert ends(bare) == {"LEAF": day(3), "LEAVES": day(3)}


def pin_weather(client):
    told(client, "/themes/en/save", clue="Wet outside", spangrams="rainy days", words=WEATHER)
    change = Change(attempt=1, theme="wet-outside", pin=True)
    told(client, slot_url(key(1, "wordsearch"), "save"), revision=1, change=str(change), approve=True)


def test_replace_keeps_a_pin_and_keeps_the_banned_phrase_out_until_release(new_desk):
    desk, tomorrow = new_desk(games="wordsearch", days_ahead=1), key(1, "wordsearch")
    client = desk.client()
    pin_weather(client)
    if "STORMDRAIN" not in str(desk.puzzle(tomorrow)):
        tried = client.post(slot_url(tomorrow, "edit/words"), data={"revision": 2, "word": "storm drain"})
        action, fields = Page(client.get(tried.json()["location"])).form("/save")
        told(client, action, **fields)
    told(client, "/bans/en", word="storm")
    assert replace(client).startswith("Replaced 1 puzzle. The new drafts")
    desk.site.clock.advance(days=1)
    run_release(desk.site)
    out = published(desk.site, tomorrow)["puzzle"]
    assert (out["theme"], "STORM" in str(out["words"])) == ("Wet outside", False)


def test_replace_says_so_when_the_ban_costs_a_day_its_pin(new_desk):
    desk = new_desk(games="wordsearch", days_ahead=1)
    client = desk.client()
    pin_weather(client)
    told(client, "/bans/en", word="outside")
    assert "No longer pinned, since the ban rules out the theme: Word" in replace(client)
    assert not slot_at(desk.site, key(1, "wordsearch")).pinned


def test_replace_changes_only_the_lexagons_levels_that_it_must(new_desk):
    desk, tomorrow = new_desk(games="lexagons", days_ahead=1), key(1, "lexagons")

    def levels():
        slot, revision = desk.stored(tomorrow)
        return [level for _, _, level in revision.document(slot).parsed().levels()]

    client, before = desk.client(), levels()
    word = max(before[3].wins, key=len)
    told(client, "/bans/en", word=word)
    replace(client)
    assert [old != new for old, new in zip(before, levels(), strict=True)] == [
        word in old.wins for old in before
    ]


def test_the_shipped_blocklist_holds_for_clues_and_notes(desk):
    client = desk.client()
    for slot_key, fields in (
        (key(1), {"clue": "This is shit", "approve": True}),
        (key(), {"clue": "A fine clue", "note": "The last was shit"}),
    ):
        refusal = client.post(slot_url(slot_key, "save"), data={"revision": 1, **fields})
        assert (refusal.status_code, "blocked word SHIT" in refusal.text) == (409, True)
        assert slot_at(desk.site, slot_key).revision == 1


def test_a_theme_word_that_is_made_bonus_is_flagged_and_not_required_after_a_re_roll(new_desk):
    desk, tomorrow = new_desk(games="wordsearch", days_ahead=1), key(1, "wordsearch")
    client, ruled = desk.client(), [entry["word"] for entry in desk.puzzle(tomorrow)["words"][:3]]
    for word in ruled:
        told(client, "/words/en/rule", word=word, standing="bonus")
    assert f"{ruled[0]} is needed to finish" in client.get(slot_url(tomorrow)).text
    told(client, slot_url(tomorrow, "reroll"), revision=1)
    assert {entry["word"] for entry in desk.puzzle(tomorrow)["words"]}.isdisjoint(ruled)


def test_the_archive_is_searched_again_only_for_a_new_ban(desk, monkeypatch):
    client, searched, search = desk.client(), [], ban_search.sightings
    monkeypatch.setattr(ban_search, "sightings", lambda *given: searched.append(1) or search(*given))

    def searches():
        searched.clear()
        client.get("/bans/en/published").raise_for_status()
        return len(searched)

    told(client, "/bans/en", word="quokka")
    told(client, "/bans/en", word="jackalope")
    assert (searches(), searches()) == (1, 0)
    told(client, "/bans/en/lift", word="quokka")
    assert searches() == 0
    told(client, "/bans/en", word=(answer := desk.puzzle(key())["words"][0]["word"]))
    assert f"{answer} is an answer" in client.get("/bans/en/published").text
