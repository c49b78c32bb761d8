"""Making, sharing, playing and printing, as a player does."""

import io
import re

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from puzzles.words.language import language_codes
from puzzles.words.vocabulary import load_vocabulary
from tests.maker.links import strands_link, wordsearch_link
from tests.maker.modules import draft
from tests.maker.test_publishing import strings
from tests.samples import sample_document
from tests.site.hosting import Host
from tests.site.playing import Mouse

FRUIT = "banana, papaya, mango, cherry, grape, orange"
MARKUP = '<img src=x onerror="alert(1)">{word}&amp;'


def requests_of(page):
    made = []
    page.context.on("request", lambda request: made.append(request))
    return made


def stored(page):
    return page.evaluate("Object.keys(localStorage)")


def link_on(page):
    expect(page.locator("#share")).to_be_enabled()
    return page.input_value("#link")


def start_playing(page, address):
    page.goto(address)
    page.wait_for_selector("#help[open]")
    page.keyboard.press("Escape")


def assert_accessible(page):
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_player_makes_tests_and_shares_a_strands_puzzle(tab, maker_host):
    page = tab(permissions=["clipboard-read", "clipboard-write"])
    page.goto(maker_host.url + "en/index.html")
    requests = requests_of(page)
    page.get_by_role("link", name="Make your own puzzle").click()
    page.fill("#clue", "In the bowl")
    page.fill("#key", "Fruit salad")
    page.fill("#words", FRUIT)
    expect(page.locator("#count")).to_have_text("44 of 48 letters")
    expect(page.locator("#problems")).to_have_text("Too few letters: add 4 more.")
    page.fill("#words", FRUIT + ", rang")
    expect(page.locator("#problems")).to_contain_text("“rang” is inside “orange”")
    expect(page.locator("#share")).to_be_disabled()

    page.fill("#words", FRUIT + ", ")
    page.locator("#words").press_sequentially("kiwi")
    first = link_on(page)
    assert len(page.workers) == 1
    page.dblclick("#shuffle")
    page.get_by_label("Hard").check()
    link = link_on(page)
    assert link != first
    assert len(link.partition("#")[2]) < 160
    assert_accessible(page)
    page.click("#share")
    expect(page.locator("#shared")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == link
    assert not [request for request in requests if ".bin" in request.url]

    page.click("#test")
    page.wait_for_selector("#help[open]")
    page.keyboard.press("Escape")
    expect(page.locator(".heading .difficulty")).to_have_text("Hard")
    page.get_by_role("link", name="Go back to change or share it").click()
    assert link_on(page) == link
    assert {request.method for request in requests} == {"GET"}


def test_a_link_plays_with_bonus_words_and_hints_and_leaves_no_trace_in_the_statistics(tab, modules):
    [made] = modules.make([draft("Fruit salad", FRUIT + ", kiwi", clue="In the bowl")])
    puzzle = made["puzzle"]
    with Host() as host:
        site = Site(SiteSettings(maker=True, collect_url=host.url + "collect"))
        host.publish(site, [sample_document("strands")])
        page = tab()
        requests = requests_of(page)
        start_playing(page, address := f"{host.url}en/make/strands.html#{made['link']}")
        expect(page.locator("#notices")).to_contain_text("A player made this puzzle")
        assert page.get_attribute("meta[name=robots]", "content") == "noindex"
        assert not re.search("today|2000", page.inner_text("main"), re.IGNORECASE)
        assert_accessible(page)

        mouse = Mouse(page)
        paths = page.evaluate(
            """async ([grid, words, address]) => {
                const { findPath } = await import(address);
                return words.map((word) => findPath(grid, word));
            }""",
            [
                puzzle["grid"],
                ["FRUIT", "SALAD", "RANGE"],
                host.url + next(k for k in host.files if "/paths." in k),
            ],
        )
        for path in paths:
            mouse.trace(path)
        mouse.press("[data-part=hint]")
        expect(page.locator(".hinted").first).to_be_visible()
        mouse.trace(puzzle["spangram"]["path"])
        page.reload()
        expect(page.locator("[data-part=count]")).to_have_text("1 of 8 words")
        for entry in puzzle["words"]:
            mouse.trace(entry["path"])
        expect(page.locator("#result-title")).to_have_text("Well done!")
        page.evaluate("navigator.clipboard.writeText = async (text) => { window.shared = text; }; 0")
        page.click("#share")
        assert page.evaluate("window.shared").endswith(address)

        assert [key for key in stored(page) if ":strands:" in key] == [
            f"puzzles:{host.prefix}:en:strands:linked:progress:{made['id']}"
        ]
        assert [r.url for r in requests if r.method != "GET" or not re.search("/assets/|/make/", r.url)] == []


def test_a_teacher_makes_a_word_search_in_swedish_and_prints_it(tab, maker_host, modules):
    page = tab(viewport={"width": 1280, "height": 800})
    requests = requests_of(page)
    page.goto(maker_host.url + "sv/make/index.html")
    page.check("[name=game][value=wordsearch]")
    page.fill("#clue", MARKUP)
    page.fill("#words", "älg\nräv\nbjörn\nlodjur\nigelkott")
    expect(page.locator("#count")).to_have_text("5 ord · 25 bokstäver")
    link = link_on(page)
    expect(page.locator("#preview .clue")).to_have_text(MARKUP)

    page.click("#print")
    expect(page.locator(".question .clue")).to_have_text(MARKUP)
    assert page.get_attribute("meta[name=robots]", "content") == "noindex"
    assert_accessible(page)
    sheets = [
        sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(io.BytesIO(page.pdf()))
    ]
    assert len(sheets) == 2
    assert all("igelkott" in sheet and "Gjort av en spelare" in sheet for sheet in sheets)
    assert (page.locator(".question .stripe").count(), page.locator(".answer .stripe").count()) == (0, 5)

    start_playing(page, link)
    expect(page.locator("[data-part=theme]")).to_have_text(MARKUP)
    for entry in modules.open([link.partition("#")[2]], language="sv")[0]["puzzle"]["words"]:
        Mouse(page).line(entry["path"])
    expect(page.locator("#play")).to_have_attribute("data-outcome", "won")
    assert not [request for request in requests if ".bin" in request.url]


def test_a_strands_sheet_keeps_its_answers_for_the_second_page(tab, maker_host):
    page = tab()
    start_playing(page, f"{maker_host.url}en/make/strands.html#{strands_link()}")
    page.click("#print")
    expect(page.locator(".question")).to_contain_text("Find 3 words")
    assert "purple" not in page.inner_text(".question")
    assert "purple" in page.inner_text(".answer")
    page.uncheck("#with-answers")
    assert len(pypdfium2.PdfDocument(io.BytesIO(page.pdf()))) == 1


@pytest.mark.parametrize("name", ["strands", "print"])
def test_a_link_that_cannot_open_says_why_and_shows_nothing_of_itself(tab, maker_host, name):
    page, address = tab(), f"{maker_host.url}en/make/{name}.html#"
    banned = min(load_vocabulary("en").blocklist.banned)
    for fragment, message in [
        (strands_link()[:-9], "The link is damaged"),
        (strands_link(clue=f"You {banned.lower()}"), "a word that is not allowed"),
        ("1." + "A" * 20_000, "The link is damaged"),
    ]:
        page.goto(address + fragment)
        expect(page.get_by_role("alert")).to_contain_text(message)
        assert banned not in page.inner_text("body").upper().split()
    page.get_by_role("link", name="Make your own puzzle").click()
    expect(page.locator("#count")).to_have_text("0 of 48 letters")


def test_a_link_on_the_wrong_page_finds_its_game(tab, maker_host):
    page = tab()
    for name in "index", "strands":
        page.goto(f"{maker_host.url}en/make/{name}.html#{wordsearch_link()}")
        expect(page.locator("[data-part=count]")).to_have_text("0 of 3 words")


def test_without_the_word_list_a_link_still_plays_and_without_the_blocklist_it_does_not(tab, maker_host):
    page = tab()
    page.route("**/*.bin", lambda route: route.abort())
    start_playing(page, f"{maker_host.url}en/make/strands.html#{strands_link()}")
    expect(page.locator("#notices")).to_contain_text("The word list did not load")
    Mouse(page).trace([(2, column) for column in range(6)])
    expect(page.locator("[data-part=count]")).to_have_text("1 of 3 words")
    page.route("**/blocklist-en*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("did not load")


def test_a_hopeless_set_gets_a_message_and_does_not_hold_up_the_next(tab, maker_host):
    page = tab()
    page.goto(maker_host.url + "en/make/index.html")
    page.fill("#key", "aaaaaaaaab")
    page.fill("#words", hopeless := "aaaaaaaaac, aaaaaaaaad, aaaaaaaaae, aaaaaaaf")
    page.wait_for_selector("#outcome[data-state=working]")
    page.fill("#words", FRUIT + ", kiwi")
    page.fill("#key", "Fruit salad")
    link_on(page)
    page.fill("#key", "aaaaaaaaab")
    page.fill("#words", hopeless)
    expect(page.locator("#problems")).to_contain_text("We found no board", timeout=60_000)
    expect(page.locator("#preview")).to_be_empty()
    assert (page.input_value("#link"), page.get_attribute("#test", "href")) == ("", None)


@pytest.mark.parametrize("code", language_codes())
def test_each_languages_example_makes_both_games(modules, code):
    script = strings(code)[0]
    clue, key, words = (script[f"example_{name}"] for name in ("clue", "key", "words"))
    drafts = [draft(key, words, game, clue=clue) for game in ("strands", "wordsearch")]
    assert [(made["problems"], made["remarks"]) for made in modules.make(drafts, language=code)] == [
        ([], [])
    ] * 2
