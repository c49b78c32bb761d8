"""Streaks, new days and corrections: the faults that other daily games have had."""

import datetime as dt

from playwright.sync_api import expect

from tests.samples import sample_document
from tests.site.playing import Mouse, glance, number_in, outcome, result, route, wait_a_minute, win

DAY = dt.date(2027, 1, 4)
NEXT = dt.date(2027, 1, 5)


def on(date, game="hex", seed=1):
    return sample_document(game, "en", "easy", date, seed)


def corrected(document, **changes):
    return document.model_copy(
        update={"revision": 2, "note": "Now <b>right</b>.", "puzzle": document.puzzle | changes}
    )


def play_day(page, host, document):
    page.goto(host.address(document))
    win(Mouse(page), document)
    result(page)
    return number_in(page, "#streak"), number_in(page, "#best_streak")


def test_a_streak_grows_over_a_months_end_and_a_missed_day_breaks_it(start, site, host):
    days = [on(dt.date(2028, 2, 28) + dt.timedelta(n)) for n in range(5)]
    page = start(days[0])
    for count in 1, 2, 3:
        host.publish(site, days[:count])
        assert play_day(page, host, days[count - 1]) == (count, count)
    page.goto(f"{host.url}en/index.html")
    expect(page.locator(".cards .facts")).to_contain_text("3 in a rowSolved")
    host.publish(site, days)
    assert play_day(page, host, days[4]) == (1, 3)


def test_a_withdrawn_day_does_not_break_a_streak(start, host):
    first, third = on(DAY), on(NEXT + dt.timedelta(1))
    page = start(first, third)
    play_day(page, host, first)
    assert play_day(page, host, third) == (2, 2)


def test_two_time_zones_get_the_same_puzzle(site, host, tab):
    host.publish(site, [on(DAY), on(NEXT, seed=2)])
    seen = set()
    for zone in "Pacific/Kiritimati", "Pacific/Pago_Pago":
        page = tab(timezone_id=zone)
        page.clock.install(time=dt.datetime(2027, 1, 5, 10, 30, tzinfo=dt.UTC))
        page.goto(f"{host.url}index.html")
        page.click(".cards a")
        page.get_by_role("button", name="Play", exact=True).click()
        page.click("#open-stats")
        seen.add((page.url, page.inner_text(".heading time"), page.inner_text("#week")))
    assert [(url, date) for url, date, _ in seen] == [(host.address(on(NEXT)), "Tue, Jan 5, 2027")]


def test_a_game_that_runs_past_midnight_counts_for_its_own_day_and_does_not_block_the_next(start, site, host):
    today, tomorrow = on(DAY), on(NEXT, seed=2)
    page = start(today, timezone_id="UTC")
    page.clock.set_system_time(dt.datetime(2027, 1, 4, 23, 59, tzinfo=dt.UTC))
    *early, last = today.puzzle["solution"]
    for cell in early:
        Mouse(page).pick(cell)
    host.publish(site, [today, tomorrow])
    page.clock.fast_forward("02:00")
    expect(page.locator("#notices")).to_contain_text("A new puzzle is out")
    Mouse(page).pick(last)
    expect(result(page)).to_contain_text("Well done!")
    page.keyboard.press("Escape")
    page.click("#notices a")
    page.wait_for_url(host.address(tomorrow))
    assert outcome(page) == ""
    assert play_day(page, host, tomorrow) == (2, 2)


def test_an_open_home_page_turns_to_the_new_day(site, host, tab):
    host.publish(site, [on(DAY)])
    page = tab()
    page.clock.install()
    page.goto(f"{host.url}en/index.html")
    host.publish(site, [on(DAY), on(NEXT)])
    wait_a_minute(page)
    expect(page.locator(".kicker")).to_have_text("Tuesday, January 5, 2027")
    expect(page.locator("#notices")).to_contain_text("new day")


def test_the_archive_leads_from_month_to_month_and_to_a_days_games(site, host, tab):
    old = dt.date(2026, 11, 30)
    host.publish(site, [on(old), on(old, "strands"), on(DAY)])
    page = tab()
    page.goto(f"{host.url}en/index.html")
    for name in "Archive", "January 2027", "Previous month", "Honey Hunt, November 30":
        page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_url(host.address(on(old)))
    expect(page.locator("#notices")).to_contain_text("From the archive")
    expect(page.locator("#more a:visible")).to_have_text(["Common Thread"])


def test_a_correction_tells_the_player_and_keeps_the_words_that_still_stand(start, site, host):
    document = on(DAY, "wordsearch")
    dropped, kept, *rest = document.puzzle["words"]
    page = start(document)
    for entry in dropped, kept:
        Mouse(page).line(entry["path"])
    host.publish(site, [corrected(document, words=[kept, *rest])])
    wait_a_minute(page)
    for _ in "open", "reloaded":
        expect(page.locator("#notices")).to_have_text("Correction: Now <b>right</b>.")
        expect(page.locator("[data-part=count]")).to_have_text(f"1 of {len(rest) + 1} words")
        page.reload()


def test_a_new_clue_keeps_all_progress_and_a_new_board_none(start, site, host):
    document = on(DAY, "strands")
    page = start(document)
    Mouse(page).trace(document.puzzle["spangram"]["path"])
    host.publish(site, [corrected(document, theme="A better clue")])
    wait_a_minute(page)
    expect(page.locator("[data-part=theme]")).to_have_text("A better clue")
    assert number_in(page, "[data-part=count]") == 1
    swapped = on(DAY, "strands", seed=2).model_copy(update={"revision": 3})
    host.publish(site, [swapped])
    wait_a_minute(page)
    expect(page.locator("#notices")).to_have_text("This puzzle has been corrected.")
    assert number_in(page, "[data-part=count]") == 0
    glance(page)
    win(Mouse(page), swapped)
    assert outcome(page) == "won"


def test_a_correction_to_one_level_keeps_the_others(start, site, host):
    document = on(DAY, "lexagons")
    modes = document.puzzle["modes"]
    page = start(document)
    for level in modes["chilled"][:2]:
        for chunk in route(level):
            Mouse(page).press(f'[data-chunk="{chunk}"]')
        Mouse(page).press("[data-part=next]")
    chilled = [modes["regular"][0], *modes["chilled"][1:]]
    host.publish(site, [corrected(document, modes=modes | {"chilled": chilled})])
    wait_a_minute(page)
    expect(page.locator("[data-part=levels] button")).to_contain_text(["1", "✓", "3"])


def test_a_page_from_a_stale_cache_takes_the_current_puzzle_and_forgives_giving_up(start, site, host):
    stale = on(DAY)
    page = start(stale)
    page.click("#open-solution")
    page.click("#reveal")
    swapped = corrected(on(DAY, seed=2))
    host.files["v1/en/2027-01-04/hex.json"] = swapped.to_json().encode()
    page.reload()
    expect(page.locator("#notices")).to_contain_text("Correction")
    page.click("#open-stats")
    assert (outcome(page), number_in(page, "#played")) == ("", 0)


def test_a_withdrawal_is_told_but_an_outage_is_not_taken_for_one(start, site, host):
    page = start(on(DAY))
    expect(page.locator("#play")).to_be_visible()
    host.files = {}
    with page.expect_response("**/v1/index.json"):
        wait_a_minute(page)
    win(Mouse(page), on(DAY))
    assert outcome(page) == "won"
    host.publish(site, [])
    wait_a_minute(page)
    expect(page.locator("#notices")).to_contain_text("withdrawn")
    expect(page.locator("#play")).to_be_hidden()


def test_an_open_print_page_follows_the_current_revision(site, host, tab):
    document = on(DAY, "strands")
    host.publish(site, [document])
    page = tab()
    page.add_init_script("window.print = () => { window.printed = document.body.innerText }")
    page.goto(host.address(document, "print.html"))
    host.publish(site, [corrected(document, theme="A better clue")])
    page.click("#print")
    expect(page.locator(".question .clue")).to_have_text("A better clue")
    assert "Correction: Now <b>right</b>." in page.evaluate("window.printed")
