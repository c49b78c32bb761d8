"""What feeds and link previews show of a puzzle, and how a page names its sponsor."""

import html
import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import puzzles
from puzzles.games.registry import GAME_IDS
from puzzles.rendering.board_picture import BACKDROP, HEIGHT, WIDTH, board_picture
from puzzles.rendering.indexes import Edition
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from puzzles.rendering.trailers import teaser_of, trailer_of
from tests.logos import SPONSOR
from tests.samples import sample_document
from tests.site.hosting import Host, listing
from tests.site.playing import Mouse
from tests.site.test_days import wait_a_minute
from tests.site.test_pages import faults

URL = "https://bugle.example/puzzles/"
ATOM = "{http://www.w3.org/2005/Atom}"


@pytest.fixture(scope="module")
def public():
    return Site(SiteSettings(url=URL))


def but(document, **fields):
    return document.model_copy(update=fields)


def shown(site, document):
    """The page's preview tags, the feed's entry, and the board's picture."""
    files, folder = dict(site.puzzle(document)), f"en/{document.date}/{document.series}"
    page = files[f"{folder}/index.html"].decode()
    tags = re.findall(r'<meta (?:property|name)="((?:og|twitter):[\w:]+)" content="([^"]*)"', page)
    recent = [listing(document)._replace(trailer=trailer_of(document, files))]
    feed = dict(site.edition(Edition("en", [document.game], [], recent)))["en/feed.xml"]
    entry = {part.tag.removeprefix(ATOM): part.text for part in ElementTree.fromstring(feed)[-1]}
    return {name: html.unescape(text) for name, text in tags}, entry, files.get(f"{folder}/board.png")


@pytest.mark.parametrize("game", ["strands", "wordsearch", "boggle"])
def test_they_have_the_clue_and_the_board_and_never_depend_on_the_answers(public, game):
    document = sample_document(game)
    tags, entry, picture = shown(public, document)
    address, clue = f"{URL}en/2027-01-04/{game}/board.png", document.puzzle.get("theme", "")
    assert (tags["og:image"], tags["twitter:image"]) == (address, address)
    assert (clue in tags["og:description"], clue in entry["summary"]) == (True, True)
    assert f'<img src="{address}"' in entry["content"]
    assert Image.open(BytesIO(picture)).size == (int(tags["og:image:width"]), int(tags["og:image:height"]))
    on_show = {name: value for name, value in document.puzzle.items() if name in ("grid", "theme")}
    other = sample_document(game, seed=2)
    assert shown(public, but(document, puzzle=other.puzzle | on_show)) == (tags, entry, picture)
    assert shown(public, other)[2] != picture


def test_the_picture_has_each_tile_in_its_place_and_nothing_outside_the_shape():
    tiles = [["A", "QU", ""], ["Ä", "A", "QU"]]
    pixels = np.asarray(Image.open(BytesIO(board_picture(tiles, "#123456"))))
    top, left = HEIGHT // 2 - 100, WIDTH // 2 - 150
    cells = [pixels[top + y :, left + x :][:100, :100].tobytes() for y in (0, 100) for x in (0, 100, 200)]
    assert ([cells.index(cell) for cell in cells], set(cells[2])) == ([0, 1, 2, 3, 0, 1], {BACKDROP})
    assert board_picture([["A", "あ"]], "#123456") is None
    heart = puzzles.generate("wordsearch", words=["sun", "rain"], shape="heart", seed=1, candidates=1)
    assert sum(row.count("") for row in teaser_of(heart).tiles) == len(heart.puzzle["outside"]) > 0


def test_a_correction_has_a_new_address_and_text_stays_text(public):
    document, clue = sample_document("strands"), '"><script>&amp;'
    fixed = but(document, revision=3, note="Sorry", puzzle=document.puzzle | {"theme": clue}, sponsor=SPONSOR)
    tags, entry, _ = shown(public, fixed)
    assert tags["og:image"].endswith("/board.png?r=3")
    for text in tags["og:description"], entry["summary"], html.unescape(entry["content"]):
        assert (clue in text, f"Sponsored by {SPONSOR.name}" in text) == (True, True)
    assert ("<script" in entry["content"], "board.png?r=3" in entry["content"]) == (False, True)


def test_with_no_address_or_no_board_there_is_the_sites_own_card(site, public):
    for each, game in (site, "strands"), (public, "hex"):
        tags, entry, picture = shown(each, sample_document(game))
        assert ("assets/card." in tags["og:image"], "content" in entry, picture) == (True, False, None)


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_page_of_a_sponsored_puzzle_says_so(site, game):
    pages = [
        body.decode()
        for key, body in site.puzzle(but(sample_document(game), sponsor=SPONSOR))
        if key.endswith(".html")
    ]
    for page in pages:
        assert f'<a href="{html.escape(SPONSOR.url)}" rel="sponsored noopener"' in page
        assert ("Sponsored by Fizz &amp; &lt;Sons&gt;" in page, "base64" in page) == (True, False)
    assert b"Sponsored by" not in b"".join(file.body for file in site.puzzle(sample_document(game)))


def test_a_publishers_template_that_knows_of_no_sponsors_gets_the_label_all_the_same(tmp_path):
    (tmp_path / "game.html").write_text('{% extends "base.html" %}{% block main %}Ours{% endblock %}')
    files = Site(SiteSettings(templates=tmp_path)).puzzle(but(sample_document("strands"), sponsor=SPONSOR))
    assert [page.body.count(b'rel="sponsored') for page in files[1:3]] == [1, 2]


def test_the_logo_comes_from_the_site_shows_in_a_frame_and_follows_a_correction(start, site, host):
    document = but(sample_document("wordsearch"), sponsor=SPONSOR)
    page, label = start(document), f"Sponsored by {SPONSOR.name}"
    expect(page.get_by_role("link", name=label)).to_be_visible()
    expect(page.locator(".sponsor img")).to_have_js_property("naturalWidth", 480)
    assert faults(page) == []
    host.publish(site, [but(document, revision=2, note="Sorry", sponsor=None)])
    wait_a_minute(page)
    expect(page.locator(".sponsor")).to_have_count(0)

    host.publish(site, [document])
    page.goto(host.address(document, "print.html"))
    page.emulate_media(media="print")
    expect(page.locator(".question .sponsor")).to_have_text(label)
    with Host(policy=None) as newspaper:
        newspaper.files["article.html"] = f'<iframe src="{host.address(document)}?embed"></iframe>'.encode()
        page.goto(f"{newspaper.url}article.html")
        expect(page.frame_locator("iframe").get_by_role("link", name=label)).to_be_visible()


def test_the_player_lists_an_answer_as_it_is_shown_and_takes_it_as_it_is_spelled(start):
    document = puzzles.generate("wordsearch", words=["7Up=SEVENUP", "cola"], seed=1, date="2027-01-04")
    page = start(document)
    expect(page.locator("#play li", has_text="7Up")).to_be_visible()
    Mouse(page).line(next(each for each in document.puzzle["words"] if each["word"] == "SEVENUP")["path"])
    expect(page.locator("[data-part=count]")).to_have_text("1 of 2 words")
