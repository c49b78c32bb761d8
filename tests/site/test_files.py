"""The site as files, without a browser."""

import datetime as dt
import gzip
import json
import os
import posixpath
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from puzzles.games.registry import GAME_IDS
from puzzles.rendering.indexes import Edition
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from puzzles.words.language import language_codes
from tests.samples import sample_document
from tests.site.hosting import listing, render

ATOM = {"a": "http://www.w3.org/2005/Atom"}
URL = "https://news.example/puzzles/"


class Tags(HTMLParser):
    def __init__(self, body):
        super().__init__()
        self.all = []
        self.feed(body.decode())

    def handle_starttag(self, tag, attrs):
        self.all.append((tag, dict(attrs)))

    def meta(self, name):
        return next(attributes["content"] for _, attributes in self.all if attributes.get("property") == name)


@pytest.fixture(scope="module")
def documents():
    december = dt.date(2026, 12, 31)
    return [
        *(sample_document(game, date=date) for game in GAME_IDS for date in (december, dt.date(2027, 1, 4))),
        *(sample_document("hex", language) for language in language_codes() if language != "en"),
    ]


@pytest.fixture(scope="module")
def files(site, documents):
    return dict(render(site, documents))


def links(key, body):
    if key.endswith(".html"):
        found = [tag.get("href") or tag.get("src") for _, tag in Tags(body).all]
    elif key.endswith(".js"):
        found = re.findall(r'from "([^"]+)"', body.decode())
    elif key.endswith(".xml"):
        found = re.findall(r'(?:href="|<loc>)([^"<]+)', body.decode())
    elif key.endswith(".json") and "schema" not in key:
        found = re.findall(r'"(?:url|latest|months)":"([^"]+)"', body.decode())
    else:
        found = []
    paths = [link for link in found if link and not link.startswith("#")]
    if key == "404.html":  # served at any depth, so its links start at the top
        assert all(path.startswith("/") for path in paths)
        return [path[1:] for path in paths]
    return [posixpath.normpath(posixpath.join(posixpath.dirname(key), path)) for path in paths]


def test_every_link_is_relative_and_names_a_file(files):
    named = {(key, link) for key, body in files.items() for link in links(key, body)}
    assert len(named) > 1000
    assert [(key, link) for key, link in named if link not in files] == []


def test_assets_and_documents_are_uploaded_before_whatever_needs_them(site, documents):
    uploaded = set()
    for key, body in render(site, documents):
        needed = [link for link in links(key, body) if link.startswith(("assets/", "v1/"))]
        assert key not in uploaded
        assert uploaded.issuperset(needed), key
        uploaded.add(key)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_game_page_with_all_that_it_loads_is_under_60_kb_gzipped(site, game):
    files = dict(render(site, [sample_document(game, "de", "hard")]))
    page = f"de/2027-01-04/{game}/index.html"
    assets = {link for link in links(page, files[page]) if link.startswith("assets/")}
    assert all(assets.issuperset(links(key, files[key])) for key in assets), "every import is preloaded"
    loaded = [page, *assets, f"v1/de/2027-01-04/{game}.json", "v1/de/latest.json", "v1/index.json"]
    weight = sum(len(gzip.compress(files[key], 6)) for key in loaded)
    print(f"{game}: {weight} bytes")
    assert weight < 60_000


def test_a_puzzle_is_its_json_then_its_pages(site):
    assert [file.key for file in site.puzzle(sample_document("strands"))] == [
        "v1/en/2027-01-04/strands.json",
        "en/2027-01-04/strands/index.html",
        "en/2027-01-04/strands/print.html",
    ]
    assert len(site.puzzle(sample_document("hex"))) == 2


def test_every_json_file_validates_against_its_published_schema(files):
    for key in (key for key in files if key.endswith(".json") and not key.startswith("v1/schema/")):
        name = re.sub(r"\d{4}-\d\d", "month", posixpath.basename(key))
        schema = json.loads(files[f"v1/schema/{name}"])
        Draft202012Validator.check_schema(schema)
        value = json.loads(files[key])
        Draft202012Validator(schema).validate(value)
        assert not Draft202012Validator(schema).is_valid(dict.fromkeys(value, 0.5)), key


def test_no_page_has_inline_script_or_style(files):
    for key in (key for key in files if key.endswith(".html")):
        for tag, attributes in Tags(files[key]).all:
            assert tag != "style", key
            assert not any(name == "style" or name.startswith("on") for name in attributes), key
            assert tag != "script" or "src" in attributes or attributes["type"] == "application/json", key


def test_only_the_feed_depends_on_when_a_puzzle_was_published(site, documents):
    def indexes(hour):
        listings = [listing(documents[1], dt.datetime(2027, 1, 4, hour, tzinfo=dt.UTC))]
        month = dt.date(2027, 1, 1)
        edition = Edition("en", ["strands"], [month], listings)
        return {*site.month("en", month, listings), *site.edition(edition), *site.root([edition])}

    assert {file.key for file in indexes(1) ^ indexes(2)} == {"en/feed.xml"}


def test_another_process_renders_the_same_bytes_without_numba(site):
    document = sample_document("boggle")
    script = """import sys, json
from puzzles.games.document import parse_document
from puzzles.games.registry import GAME_IDS
from puzzles.rendering.site import SiteSettings
from puzzles.rendering.site import Site
site = Site(SiteSettings())
files = site.assets(GAME_IDS) + site.puzzle(parse_document(json.load(sys.stdin)))
print(site.digest, *(file.digest for file in files), "numba" in sys.modules)"""
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LANG": "tr_TR.UTF-8"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], input=document.to_json().encode(), env=environment
    )
    digests = [file.digest for file in site.assets(GAME_IDS) + site.puzzle(document)]
    assert printed.decode().split() == [site.digest, *digests, "False"]


def test_with_a_url_the_feed_the_sitemaps_and_link_previews_are_absolute(documents):
    files = dict(render(Site(SiteSettings(url=URL.rstrip("/"), name="News & \x0bviews")), documents))
    feed = ElementTree.fromstring(files["en/feed.xml"])
    assert feed.findtext("a:title", namespaces=ATOM) == "News & views"
    entries = feed.findall("a:entry", ATOM)
    assert len({entry.findtext("a:id", namespaces=ATOM) for entry in entries}) == 10
    assert entries[0].find("a:link", ATOM).get("href") == f"{URL}en/2027-01-04/strands/index.html"
    assert entries[0].findtext("a:updated", namespaces=ATOM) == "2027-01-04T12:00:00Z"

    def listed(key):
        return [place.text for place in ElementTree.fromstring(files[key]).iterfind("*/{*}loc")]

    pages = {page for sitemap in listed("sitemap.xml") for page in listed(sitemap.removeprefix(URL))}
    assert pages >= {f"{URL}{each.language}/{each.date}/{each.game}/index.html" for each in documents}
    tags = Tags(files["sv/2027-01-04/hex/index.html"])
    assert tags.meta("og:url") == f"{URL}sv/2027-01-04/hex/index.html"
    assert tags.meta("og:title") == "Honungsjakt · Måndag 4 januari 2027 · News & views"
    assert files[tags.meta("og:image").removeprefix(URL)].startswith(b"\x89PNG")


def test_a_site_with_everything_withdrawn_still_renders(site):
    edition = Edition("en", ["hex"], [], [])
    files = dict(site.month("en", dt.date(2027, 1, 1), []) + site.edition(edition) + site.root([]))
    assert json.loads(files["v1/en/latest.json"]) == {"date": None, "games": {}}
    del files["en/streaks.html"]
    assert all(b"no puzzles" in body for key, body in files.items() if key.endswith(".html"))
