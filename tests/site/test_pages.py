"""What holds for every page in a browser: access, fit, weight, print, embed and preview."""

import datetime as dt
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from puzzles.games.registry import GAME_IDS
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.samples import sample_document
from tests.site.hosting import Host
from tests.site.playing import Keyboard, Mouse, outcome, result, route, win

SCREENS = {
    "light": {"color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
    "dark": {"color_scheme": "dark"},
}


def faults(page):
    """Axe's violations of any weight, and a page that scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(
        """async () => (await axe.run({resultTypes: ['violations'], preload: false})).violations
            .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
    )
    return found + ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")


def make_a_move(page, document):
    puzzle, mouse = document.puzzle, Mouse(page)
    if "modes" in puzzle:
        for chunk in route(puzzle["modes"]["chilled"][0]):
            mouse.press(f'[data-chunk="{chunk}"]')
    elif "solution" in puzzle:
        for cell in puzzle["solution"][:-1]:
            mouse.pick(cell)
    else:
        mouse.trace(puzzle["words"][0]["path"])
        mouse.pick([0, 0])


@pytest.mark.parametrize(
    ("game", "screen"),
    [
        pytest.param(game, screen, marks=[pytest.mark.soak] * ((row + column) % 2))
        for row, game in enumerate(GAME_IDS)
        for column, screen in enumerate(SCREENS)
    ],
)
def test_axe_finds_nothing_in_a_game(site, host, tab, game, screen):
    document = sample_document(game, "de", "hard")
    host.publish(site, [document])
    page = tab(**SCREENS[screen])
    page.goto(host.address(document))
    page.keyboard.press("Escape")
    make_a_move(page, document)
    if screen == "light":
        page.click("#open-solution")
        page.click("#reveal")
    assert faults(page) == []


@pytest.mark.parametrize("screen", SCREENS)
def test_axe_finds_nothing_in_the_dialogs_and_other_pages_even_with_an_awkward_accent(host, tab, screen):
    document = sample_document("strands")
    earlier = sample_document("hex", date=dt.date(2027, 1, 3))
    site = Site(SiteSettings(colours={"accent": "#ffe600" if screen == "light" else "#000080"}))
    host.publish(site, [document, earlier, sample_document("hex", "de", "hard")])
    page = tab(**SCREENS[screen])
    page.goto(host.address(document))
    assert faults(page) == []
    page.keyboard.press("Escape")
    win(Mouse(page), document)
    page.wait_for_selector("#result[open]")
    assert faults(page) == []
    for folder in "", "en/", "en/archive/", "en/2027-01/":
        page.goto(f"{host.url}{folder}index.html")
        assert faults(page) == [], folder
    page.goto(host.address(document, "print.html"))
    assert faults(page) == []


def test_a_screen_reader_hears_each_cell_and_each_verdict(start):
    document = sample_document("strands")
    entry = document.puzzle["words"][0]
    page = start(document)
    Keyboard(page).select(entry["path"])
    expect(page.locator("#voice")).to_have_text(" ".join(entry["word"]))
    # A screen reader sends clicks, and no keys or pointer events.
    page.get_by_role("button", name="Enter").dispatch_event("click")
    expect(page.locator("#voice")).to_contain_text(f"{entry['display']} – 1 of")
    row, column = entry["path"][0]
    name = f"{entry['word'][0]}, in {entry['display']}, row {row + 1}, column {column + 1}"
    page.get_by_role("grid").get_by_role("button", name=name).dispatch_event("click")
    expect(page.get_by_role("button", name=name, pressed=True)).to_have_count(1)


def test_nothing_moves_for_those_who_ask_for_reduced_motion(start):
    document = sample_document("strands")
    page = start(document)
    page.evaluate("addEventListener('pointerup', () => { window.moving = document.getAnimations().length })")
    Mouse(page).trace(document.puzzle["spangram"]["path"])
    assert page.evaluate("moving") == 0
    page.emulate_media(reduced_motion="no-preference")
    Mouse(page).trace(document.puzzle["words"][0]["path"])
    assert page.evaluate("moving") > 0


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle"])
def test_a_print_page_is_one_sheet_and_one_of_answers(site, host, tab, game):
    document = sample_document(game, "de", "hard")
    host.publish(site, [document])
    page = tab()
    page.goto(host.address(document, "print.html"))

    def sheets(paper):
        return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

    assert sheets("A4") == sheets("Letter") == 2
    letters = "".join(map("".join, document.puzzle["grid"]))
    assert "".join(page.locator(".question text").all_text_contents()).upper() == letters
    answers = page.text_content(".answer")
    assert all(entry["display"] in answers for entry in document.puzzle["words"])
    assert page.locator(".question polyline").count() == 0
    page.uncheck("#with-answers")
    assert sheets("A4") == 1


def test_an_embed_on_another_origin_fits_itself_and_reports_completion(site, host, tab):
    document = sample_document("hex", "en", "easy")
    host.publish(site, [document])
    article = f"""<!doctype html><meta charset="utf-8"><input autofocus>
        <iframe data-puzzle src="{host.url}en/hex/index.html?embed" width="340" height="2000"></iframe>
        <script src="{host.url}embed.js" async></script>
        <script>addEventListener('puzzle:complete', event => window.report = event.detail)</script>"""
    with Host(policy=None) as newspaper:
        newspaper.files["article.html"] = article.encode()
        page = tab()
        page.goto(f"{newspaper.url}article.html")
        frame = page.frame_locator("iframe")
        expect(frame.locator("#notices")).to_contain_text("Find all the honey")
        expect(frame.locator(".masthead")).to_be_hidden()
        expect(page.locator("input")).to_be_focused()
        frame.locator("#notices button").click()
        height = frame.locator("html").evaluate("root => Math.ceil(root.getBoundingClientRect().height)")
        assert 500 < height < 1200
        expect(page.locator("iframe")).to_have_css("height", f"{height}px")
        for q, r in document.puzzle["solution"]:
            frame.locator(f'[data-cell="{q},{r}"]').dispatch_event("click")
        report = page.wait_for_function("() => window.report").json_value()
    assert "Honey Hunt" in report.pop("share")
    assert report == {
        "type": "puzzle:complete",
        "game": "hex",
        "series": "hex",
        "language": "en",
        "date": "2027-01-04",
        "number": None,
        "revision": 1,
        "outcome": "won",
        "practice": False,
    }


def test_a_preview_plays_but_asks_for_assets_only_and_stores_nothing(site, host, tab):
    document = sample_document("hex", "en", "easy")
    host.files = {f"player/{key}": body for key, body in site.assets([])}
    host.files["drafts/7.html"] = site.preview(document, f"{host.prefix}player/").encode()
    page, asked = tab(), []
    page.clock.install()
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{host.url}drafts/7.html")
    win(Mouse(page), document)
    page.clock.fast_forward("05:00")
    expect(result(page)).to_contain_text("Well done!")
    assert all(url.startswith(f"{host.url}player/assets/") for url in asked[1:])
    assert page.evaluate("localStorage.length") == page.locator("#streak, a[href]").count() == 0
    page.reload()
    assert outcome(page) == ""


def test_text_from_editors_and_settings_stays_text(host, tab):
    text = "</script><!--<img src=x> {count} & \"'"
    document = sample_document("strands")
    words = [entry | {"display": text} for entry in document.puzzle["words"]]
    puzzle = document.puzzle | {"theme": text, "words": words}
    document = document.model_copy(update={"note": text, "puzzle": puzzle})
    host.publish(Site(SiteSettings(name=text, titles={"strands": text})), [document])
    page = tab()
    page.goto(host.address(document))
    page.keyboard.press("Escape")
    Mouse(page).trace(words[0]["path"])
    for selector in ".brand", "h1", "#notices", "[data-part=theme]", "[data-part=found]", "#voice":
        assert text in page.text_content(selector), selector
    page.goto(host.address(document, "print.html"))
    assert page.text_content(".answer").count(text) == len(words) + 4
    assert page.locator("img[src=x]").count() == 0
