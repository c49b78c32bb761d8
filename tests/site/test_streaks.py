"""Streaks move to another device by a link, and are merged there."""

import datetime as dt
import random

import pytest
from playwright.sync_api import expect

from tests.site.playing import Mouse, number_in, result, win
from tests.site.test_days import DAY, on
from tests.site.test_pages import faults


def store(page, host, histories):
    page.evaluate(
        "([site, all]) => Object.entries(all).forEach(([key, history]) =>"
        "localStorage.setItem(`puzzles:${site}:${key}:history`, JSON.stringify(history)))",
        [host.prefix, histories],
    )


def stored(page, host, key):
    return page.evaluate(
        "key => JSON.parse(localStorage.getItem(key))", f"puzzles:{host.prefix}:{key}:history"
    )


def test_a_link_carries_every_game_and_language_and_each_day_keeps_its_better_result(start, host, tab):
    chance = random.Random(1)
    days = [str(DAY - dt.timedelta(n)) for n in range(800) if chance.random() < 0.8]
    years = {day: chance.choice(["won", "won", "lost", "revealed", "none"]) for day in days}
    old = start(on(DAY))
    old.evaluate("navigator.storage.persist = async () => (window.asked = true); 0")
    store(old, host, {"en:hex": {"2027-01-01": "lost", "2027-01-03": "won"}, "pt-BR:ladder": years})
    win(Mouse(old), on(DAY))
    expect(result(old)).to_contain_text("Safari forgets")
    assert old.evaluate("window.asked")
    old.click("#move")
    expect(old.locator("#link")).not_to_have_value("")
    link = old.input_value("#link")
    assert len(link) < 1500

    new = tab()
    new.goto(f"{host.url}en/index.html")
    ours = {"2027-01-01": "won", "2027-01-02": "won", "2027-01-03": "lost"}
    store(new, host, {"en:hex": ours})
    new.goto(link)
    expect(new.locator("#verdict")).to_contain_text("Results in this link")
    assert (stored(new, host, "en:hex"), faults(new)) == (ours, [])
    new.click("#add")
    assert stored(new, host, "pt-BR:ladder") == years
    new.goto(host.address(on(DAY)))
    new.keyboard.press("Escape")
    new.click("#open-stats")
    assert number_in(new, "#streak") == 4
    new.keyboard.press("Escape")
    new.click("#open-solution")
    new.click("#reveal")
    new.click("#open-result")
    expect(new.locator("#result-title")).to_have_text("Well done!")


def sealed(body):
    total = 0
    for letter in body:
        total = (total * 31 + ord(letter)) % 2**32
    digits = ""
    while total:
        total, digit = divmod(total, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{body}~{digits}"


@pytest.fixture
def moving(site, host, tab):
    host.publish(site, [on(DAY)])
    page = tab()
    page.goto(f"{host.url}en/streaks.html")
    return page


def test_a_damaged_or_outsized_code_is_refused_and_a_wrapped_one_is_read(moving):
    expect(moving.locator("#nothing")).to_be_visible()
    good = sealed("1~en.hex.20270101.w12u1l1")
    damaged = [good[:-1], good.replace("w12", "w13"), "<b>hello</b>", sealed("2~en.hex.20270101.w1")]
    for code in [*damaged, sealed("1~en.hex.20271399.w1"), sealed("1~en.hex.20270101.w999999")]:
        moving.fill("#code", code)
        expect(moving.locator("#verdict")).to_contain_text("damaged")
        expect(moving.locator("#add")).to_be_disabled()
    moving.fill("#code", f" https://elsewhere.example/#{good[:9]}\n{good[9:].replace('~', '%7E')} ")
    moving.click("#add")
    expect(moving.locator("#verdict")).to_have_text("Done. Results added or bettered: 13")
    assert moving.input_value("#link").endswith(f"#{good}")
