"""From players' moves in a real browser to an editor's ruling, and the next puzzle."""

import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from puzzles.buckets.server import SiteServer
from puzzles.editorial import words
from puzzles.plays.collector import listen, serve_collector
from puzzles.words.alphabet import Word
from tests.editor.desks import click, faults
from tests.plays.players import answers, collecting, counted, end, nonsense
from tests.site.playing import Mouse, theme_entries
from tests.sites import MONDAY, day, key, published


def play(browser, address, paths, give_up=False, private=False):
    """One player, in a browser of their own."""
    with browser.new_context(reduced_motion="reduce") as context:
        if private:
            context.add_init_script("Object.defineProperty(navigator, 'globalPrivacyControl', {value: true})")
        page = context.new_page()
        answered = []
        page.on("response", lambda response: response.url.endswith("/v1/plays") and answered.append(response))
        page.goto(address)
        page.wait_for_selector("[data-cell]")
        page.keyboard.press("Escape")
        for path in paths:
            Mouse(page).trace(path)
        if give_up:
            page.click("#open-solution")
            page.click("#reveal")
        page.wait_for_selector("#play[data-outcome=won], #play[data-outcome=revealed]")
        for _ in range(0 if private else 300):
            if len(answered) < 2:
                page.wait_for_timeout(100)
        page.reload()  # which must not count again
        page.wait_for_selector("[data-cell]")


def test_players_in_a_browser_reach_the_desk_and_one_click_rules_on_a_word(new_desk, browser):
    listener = listen("127.0.0.1", 0)
    desk = new_desk(site={"collect_url": f"http://127.0.0.1:{listener.getsockname()[1]}"}, days_ahead=0)
    puzzle = published(desk.site, key())["puzzle"]
    vocabulary = desk.site.newsroom("en").vocabulary(MONDAY)
    tried, path = next((w, p) for w, p in nonsense(puzzle, 5).items() if not vocabulary.accepts(w))
    (_, hard, *easy), paths = (
        answers(puzzle),
        {entry["word"]: entry["path"] for entry in theme_entries(puzzle)},
    )
    with ExitStack() as running:
        running.enter_context(serve_collector(desk.site, listener))
        site = running.enter_context(SiteServer(desk.site.bucket, "127.0.0.1", 0))
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        running.callback(site.shutdown)
        address = f"{site.url}en/{MONDAY}/strands/"
        play(browser, address, paths.values())
        play(browser, address, [path, *paths.values()], private=True)
        for _ in range(3):
            play(browser, address, [path, *(paths[word] for word in easy)], give_up=True)
    (row,) = counted(desk.site)
    assert (row.starts, row.ends, row.wins, row.refused) == (4, 4, 1, {tried: 3})

    page = desk.page("/")
    page.get_by_role("link", name="Plays").click()
    wanted, missed = (page.get_by_role("region", name=name) for name in ("and refused", "seldom found"))
    expect(wanted.get_by_role("listitem")).to_have_text([f"{tried} 3 players, in 1 puzzle Accept"])
    shown = puzzle["words"][0]["display"].upper()
    expect(missed.get_by_role("listitem")).to_have_text([f"{shown} found by 1 of 4 players Make bonus"])
    assert "Mon 4 Jan: 4 started, 1 finished" in page.locator("svg title").all_text_contents()
    assert "Easy: 1 of 4 finished" in page.locator("svg title").all_text_contents()
    assert faults(page) == []
    assert not desk.site.newsroom("en").rules

    wanted.get_by_role("button", name="Accept").dblclick()
    expect(wanted).not_to_contain_text(tried)
    assert desk.site.newsroom("en").vocabulary(day(1)).accepts(tried)
    click(page, "Undo")
    expect(wanted).to_contain_text(tried)
    assert not desk.site.newsroom("en").rules
    click(page, "Make bonus", missed)
    expect(missed).not_to_contain_text(shown)
    assert hard in desk.site.newsroom("en").vocabulary(day(1)).ruled_bonus
    assert published(desk.site, key())["puzzle"] == puzzle


def test_with_no_plays_the_page_shows_no_figure_and_says_how_to_count(new_desk):
    page = new_desk(days_ahead=0, stocked=False).client().get("/plays/en").text
    assert "collect_url" in page
    assert "<figure" not in page


def test_the_lists_leave_out_rare_tries_bans_and_games_that_need_only_some_words(new_desk):
    desk = new_desk(games="strands,lexagons", days_ahead=0)
    often, banned, seldom = [*nonsense(published(desk.site, key())["puzzle"], 6)][:3]
    grown = [answer["word"] for answer in desk.stored(key(0, "lexagons"))[1].evidence["required"][:10]]
    with collecting(desk.site) as send:
        for number in range(3):
            assert send(end(outcome="revealed", refused=[often, banned, seldom][: 2 + bool(number)])) == 204
            assert send(end(series="lexagons", found=grown)) == 204
    with desk.site.store.writing() as session:
        words.ban(session, "en", [Word(banned, banned.lower())], None, desk.site.actor("editor"))
    page = desk.client().get("/plays/en").text
    assert [word in page for word in (often, banned, seldom, "Make bonus")] == [True, False, False, False]
    assert "Accept</button>" not in desk.client("viewer").get("/plays/en").text
    desk.site.clock.advance(days=7)
    assert [often in desk.client().get(f"/plays/en?days={days}").text for days in (7, 8)] == [False, True]


@pytest.mark.parametrize("name", ["viewer", "swedish"])
def test_only_an_editor_of_the_language_may_rule(new_desk, name):
    desk = new_desk(languages="en,sv", stocked=False)
    assert desk.client(name).post("/plays/en/bonus", data={"word": "zzyzx"}).status_code == 403
    assert not desk.site.newsroom("en").rules
