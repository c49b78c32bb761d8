"""A series has its own page, progress, streak and number, in a browser."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from puzzles.rendering.billing import Billing
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.site.playing import Mouse, number_in, result, win
from tests.site.test_days import DAY, on, play_day
from tests.site.test_pages import faults


@pytest.fixture(scope="module")
def site():
    return Site(SiteSettings(), billings=[Billing("kids", "en", "hex", "Little <b>Hive", ("mon",))])


def week(count):
    return on(DAY + dt.timedelta(weeks=count)).model_copy(update={"series": "kids", "number": 412 + count})


def test_a_weekly_streak_is_its_own_and_lasts_through_the_days_off(start, site, host):
    thursday = on(week(2).date + dt.timedelta(3))
    page = start(week(0), on(DAY), permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator(".heading")).to_contain_text("No. 412")
    expect(page.locator("#more a:visible")).to_have_attribute("data-game", "hex")
    win(Mouse(page), week(0))
    result(page)
    page.click("#share")
    expect(page.locator("#shared")).not_to_be_empty()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Little <b>Hive No. 412 · Jan 4, 2027")

    page.goto(host.address(on(DAY)))
    page.click("#open-stats")
    assert number_in(page, "#played") == 0

    host.publish(site, [week(0), week(1), week(2), thursday])
    assert play_day(page, host, week(2)) == (1, 1)
    assert play_day(page, host, week(1)) == (3, 3)
    expect(page.locator("#week [data-status=won]")).to_have_count(3)
    expect(page.locator("[data-notice=day] a")).to_have_attribute("href", host.address(week(2)))

    page.goto(f"{host.url}en/index.html")
    card = page.locator(".cards [data-game=kids]")
    expect(card).to_contain_text("Mon, Jan 18No. 4143 in a rowSolved")
    assert faults(page) == []
