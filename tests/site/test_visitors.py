"""Visitors who come by a wrong address, in another language, or with an old browser."""

import pytest
from playwright.sync_api import expect

from puzzles.games.registry import GAME_IDS
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.site.test_pages import faults
from tests.site.test_play import easy


@pytest.fixture
def editions():
    return [easy("hex", language) for language in ("de", "en", "sv")]


def test_the_page_for_a_missing_address_works_at_any_depth_with_its_language_first(host, tab, editions):
    host.publish(Site(SiteSettings(url=host.url)), editions)
    host.files["sv/2030-01-01/hex/index.html"] = host.files["404.html"]
    page = tab()
    page.goto(f"{host.url}sv/2030-01-01/hex/index.html")
    expect(page.locator("h1")).to_have_text(
        ["Sidan finns inte", "This page is not here", "Diese Seite gibt es nicht"]
    )
    assert faults(page) == []
    page.get_by_role("link", name="Dagens spel").click()
    page.wait_for_url(f"{host.url}sv/index.html")


@pytest.mark.parametrize(("locale", "heading"), [("sv-FI", "Dagens pyssel"), ("ja", "Daily Puzzles")])
def test_the_chooser_greets_a_visitor_in_their_own_language(site, host, tab, editions, locale, heading):
    host.publish(site, editions)
    page = tab(locale=locale)
    page.goto(f"{host.url}index.html")
    expect(page.locator("h1")).to_have_text(heading)
    expect(page).to_have_title(heading)


def test_a_game_links_to_itself_in_the_other_languages(start, host, editions):
    page = start(*editions)
    expect(page.locator("#languages a")).to_have_text(["English", "Svenska"])
    page.click("#languages a[lang=sv]")
    page.wait_for_url(host.address(editions[2]))


def test_page_translation_leaves_tiles_alone_and_takes_buttons(site, host, tab):
    host.publish(site, [easy(game) for game in GAME_IDS])
    page = tab()
    for game in GAME_IDS:
        page.goto(host.address(easy(game)))
        for selector, translated in (
            ("[data-cell], [data-chunk], .grown, .wanted li", False),
            ("#play .button", True),
        ):
            assert set(page.locator(selector).evaluate_all("all => all.map(x => x.translate)")) == {
                translated
            }


def test_an_old_browser_is_told_what_it_needs_even_though_no_module_runs(start):
    page = start(easy("hex", "sv"))
    expect(page.locator("#outdated")).to_be_hidden()
    page.add_init_script("CSS.supports = () => false")
    page.route("**/hex-play.*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#outdated")).to_be_visible()
    expect(page.locator("#outdated")).to_contain_text("Safari 16")
