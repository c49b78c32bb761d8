"""No input lands on something that the player has not seen, and nothing moves under a finger."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from tests.samples import sample_document
from tests.site.playing import (
    Keyboard,
    Mouse,
    glance,
    middles,
    number_in,
    outcome,
    required_entries,
    stop_the_clock,
    wait_a_minute,
)
from tests.site.test_days import DAY, NEXT, corrected, on
from tests.site.test_play import easy, with_puzzle

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


def forked():
    """Each level takes two picks, and its second pieces stand where its first did."""
    words = [{"word": word, "display": word.lower(), "points": 1} for word in ("PLANT", "PLUMS")]
    choices = {"PL": ["A", "U"], "PLA": ["NT", "XZ"], "PLU": ["MS", "XZ"]}
    level = {"start": "PL", "min_length": 5, "choices": choices, "words": words}
    return with_puzzle("lexagons", modes={"chilled": [level] * 10})


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(page, selector):
    point = middle(page, selector)
    for _ in range(2):
        page.touchscreen.tap(*point)


def press_twice(page, selector):
    page.focus(selector)
    for _ in range(2):
        page.keyboard.press("Enter")


def hold_enter(page, selector):
    page.focus(selector)
    for _ in range(12):
        page.keyboard.down("Enter")
        glance(page)
    page.keyboard.up("Enter")


def click_twice(page, selector):
    page.mouse.dblclick(*middle(page, selector))


def type_twice(page, _):
    page.keyboard.type("11")


@pytest.mark.parametrize("hurry", [tap_twice, click_twice, press_twice, hold_enter, type_twice])
def test_a_hurried_press_picks_one_piece_and_the_next_press_works(start, hurry):
    page = start(forked(), **PHONE)
    stop_the_clock(page)
    hurry(page, '[data-chunk="A"]')
    assert page.get_attribute("[data-part=grown]", "aria-label") == "P L A"
    glance(page)
    page.touchscreen.tap(*middle(page, '[data-chunk="NT"]'))
    assert number_in(page, "[data-part=score]") == 1


@pytest.mark.parametrize("hurry", [tap_twice, click_twice])
def test_a_double_press_neither_shuts_the_dialog_that_it_opens_nor_goes_through_one(start, hurry):
    page = start(easy("strands"), **PHONE)
    stop_the_clock(page)
    hurry(page, "#open-help")
    expect(page.locator("#help")).to_be_visible()
    glance(page)
    page.evaluate(
        "addEventListener('pointerup', event => (window.hits ??= []).push(event.target.textContent))"
    )
    hurry(page, "#help .primary")
    assert page.evaluate("hits") == ["Play"]
    page.mouse.move(*middles(page, [[0, 0]])[0])
    expect(page.locator("dialog[open], [aria-pressed=true]")).to_have_count(0)


def test_a_finger_on_its_way_does_not_dismiss_the_result(start):
    page = start(easy("hex"), **PHONE)
    stop_the_clock(page)
    for cell in easy("hex").puzzle["solution"]:
        page.touchscreen.tap(*middles(page, [cell])[0])
    assert outcome(page) == "won"
    page.clock.run_for(1000)
    page.touchscreen.tap(3, 360)
    expect(page.locator("#result")).to_be_visible()
    glance(page)
    page.touchscreen.tap(3, 360)
    expect(page.locator("#result")).to_be_hidden()


def test_the_boggle_timer_stops_only_when_that_is_confirmed(start):
    page = start(easy("boggle"), **PHONE)
    stop_the_clock(page)
    tap_twice(page, "[data-part=timer]")
    expect(page.locator("dialog[open]")).to_have_count(0)
    for answer, shown in ("Keep going", "3:00|2:59"), ("Stop the timer", "Timer"):
        glance(page)
        tap_twice(page, "[data-part=timer]")
        glance(page)
        page.get_by_role("dialog").get_by_role("button", name=answer).tap()
        assert page.inner_text("[data-part=time]") in shown.split("|")


def test_a_spare_enter_does_not_spoil_the_next_typed_word(start):
    first, second, third, *_ = required_entries(easy("boggle").puzzle)
    page = start(easy("boggle"))
    page.keyboard.type(first["word"].lower() + "\n\n")
    expect(page.locator(".letters [aria-pressed=true]")).to_have_count(0)
    Keyboard(page).trace(second["path"])
    page.keyboard.type("\n" + third["word"].lower() + "\n")
    assert number_in(page, "[data-part=count]") == 3


def test_news_does_not_move_the_board_and_can_be_put_away(start, site, host):
    document = on(DAY, "strands")
    page = start(document, **PHONE)
    board = page.locator("[data-part=board]").bounding_box()
    host.publish(site, [corrected(document), on(NEXT, "strands")])
    wait_a_minute(page)
    expect(page.locator(".notice:visible")).to_have_count(2)
    assert page.locator("[data-part=board]").bounding_box() == board
    for kind in "day", "note":
        expect(page.locator(f"[data-notice={kind}]")).to_be_in_viewport()
        page.click(f"[data-notice={kind}] button")
    assert page.locator("[data-part=board]").bounding_box() == board


def test_an_archive_strands_fits_a_phone_with_its_count_and_does_not_say_today(start):
    page = start(on(DAY, "strands"), on(DAY + dt.timedelta(1), "strands"), **PHONE)
    expect(page.locator("#notices")).to_contain_text("From the archive")
    for part in "count", "board", "submit":
        expect(page.locator(f"[data-part={part}]")).to_be_in_viewport(ratio=1)
    assert "today" not in page.inner_text("#play").lower()


def test_a_boggle_solutions_trail_is_in_view_with_its_word(start):
    page = start(sample_document("boggle"), **PHONE)
    Mouse(page).press("#open-solution")
    page.click("#reveal")
    word = page.locator(".chips li").last
    word.click()
    page.mouse.move(0, 0)
    expect(word).to_be_in_viewport()
    expect(page.locator("[data-part=board]")).to_be_in_viewport(ratio=1)
    assert "".join(
        sorted("".join(page.locator(".letters [aria-pressed=true]").all_inner_texts()).upper())
    ) == "".join(sorted(page.inner_text(".spelling")))
    shown = page.inner_text(".spelling")
    page.keyboard.press("ArrowLeft")
    assert page.inner_text(".spelling") != shown


def test_hard_hex_readings_can_be_read_on_the_smallest_phone(start):
    document = sample_document("hex", "de", "hard")
    page = start(document, viewport={"width": 320, "height": 640})
    for cell in document.puzzle["solution"][:-1]:
        Mouse(page).pick(cell)
    sizes = page.locator(".peril, .prize").evaluate_all(
        "all => all.map(x => parseFloat(getComputedStyle(x).fontSize))"
    )
    assert min(sizes) >= 12
