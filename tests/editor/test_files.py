import html
import re

import pytest
from playwright.sync_api import expect

from puzzles.editor.routes import files
from puzzles.textfile import MEGABYTE
from tests.editor.desks import click, faults
from tests.sites import MONDAY, key, slot_at
from tests.spreadsheets import as_workbook

pytestmark = pytest.mark.xdist_group("editor")


def choose(page, label, name, data):
    page.wait_for_load_state()
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def hidden_fields(page):
    form, fields = page.text[page.text.index('/save"') :], {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields


def test_an_editor_uploads_bans_sees_what_they_touch_and_downloads_them_on_a_phone(desk):
    word = desk.puzzle(key(1))["words"][0]["word"]
    page = desk.page("/files/en", viewport={"width": 390, "height": 800})
    choose(page, "File of bans", "bans.txt", b"storm\n<b>flood</b>")
    click(page, "Preview the bans")
    expect(page.get_by_role("alert")).to_contain_text("bans.txt, row 2: '<b>flood<")
    assert faults(page) == []

    choose(page, "File of bans", "large.txt", bytes(4 * MEGABYTE + 1))
    assert "limit of 4 MB" in page.get_by_label("File of bans").evaluate("input => input.validationMessage")
    choose(page, "File of bans", "<i>.xlsx", as_workbook([["Word", "Until"], [word, "14 March 2027"]]))
    click(page, "Preview the bans")
    expect(page.get_by_role("heading", level=1)).to_have_text("Preview of <i>.xlsx")
    expect(page.locator("#changes")).to_contain_text(f"{word} banned until 2027-03-14")
    expect(page.locator("#verdict")).to_contain_text(f"strands {key(1).date}")
    assert faults(page) == []
    assert not desk.site.newsroom("en").rules

    click(page, "Save 1 change")
    expect(page.locator("#unpublished")).to_contain_text(word)
    page.get_by_role("link", name="Files").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="your bans").click()
    assert download.value.suggested_filename == "bans-en.csv"
    assert download.value.path().read_text("utf-8-sig") == f"word,until\n{word},2027-03-14\n"


def test_a_corpus_is_previewed_saved_and_removed(new_desk, monkeypatch):
    desk = new_desk(stocked=False)
    client = desk.client()
    monkeypatch.setattr(files, "PART", 8)
    previewed = client.post("/files/en/corpus", files={"file": ("ours.txt", b"An emu, an emu, an emu")})
    assert "The corpus is too small" in previewed.text
    fields = hidden_fields(previewed)
    assert client.post("/files/en/corpus/save", data=fields | {"part": fields["part"][:2]}).status_code == 400
    assert desk.site.newsroom("en").corpus is None
    assert client.post("/files/en/corpus/save", data=fields).status_code == 200
    assert desk.site.newsroom("en").corpus.counts() == (6, {"EMU": 3})
    assert "ours.txt" in client.get("/files/en").text
    assert client.post("/files/en/corpus/remove").status_code == 200
    assert desk.site.newsroom("en").corpus is None


def test_the_encoding_that_an_editor_chooses_holds_from_the_preview_to_the_save(new_desk):
    desk = new_desk(stocked=False)
    client, file = desk.client(), {"file": ("bans.txt", "señor".encode("mac-roman"))}
    assert "choose its encoding" in client.post("/files/en/bans", files=file, data={"encoding": ""}).text
    previewed = client.post("/files/en/bans", files=file, data={"encoding": "mac-roman"})
    assert client.post("/files/en/bans/save", data=hidden_fields(previewed)).status_code == 200
    assert desk.site.newsroom("en").banned(MONDAY) == {"SENOR"}


def test_an_upload_needs_its_token_keeps_to_the_limit_and_is_saved_only_as_previewed(new_desk):
    desk = new_desk(stocked=False)
    client, viewer = desk.client(), desk.client("viewer")

    def upload(content, **options):
        return client.post("/files/en/words", files={"file": ("words.txt", content)}, **options)

    assert upload(b"yeet", headers={"X-CSRF-Token": "wrong"}).status_code == 403
    assert "limit of 4 MB" in upload(b"a" * (4 * MEGABYTE + 1)).text
    assert 'type="file"' not in viewer.get("/files/en").text
    largest = (b"yeet\n" + (b"#" * 999 + b"\n") * 5000)[: 4 * MEGABYTE]
    as_bonus = hidden_fields(upload(largest, data={"standing": ""}))
    as_required = hidden_fields(upload(b"yeet", data={"standing": "required"}))
    assert client.post("/files/en/words/save", data=as_required).status_code == 200
    assert client.post("/files/en/words/save", data=as_bonus).status_code == 409
    assert desk.site.newsroom("en").vocabulary(MONDAY).features("YEET")


def test_an_editor_skips_bad_rows_and_shortens_a_ban(desk):
    page = desk.page("/files/en", viewport={"width": 390, "height": 800})
    choose(page, "File of bans", "bans.txt", b"storm\nfl00d")
    click(page, "Preview the bans")
    expect(page.get_by_role("alert")).to_contain_text("tick “Skip bad rows”")
    for data, tick in (b"storm\nfl00d", "Skip bad rows"), (b"storm,2040-01-01", "Shorten longer bans"):
        page.get_by_role("link", name="Files").click()
        choose(page, "File of bans", "bans.txt", data)
        page.locator("#bans").get_by_label(tick).check()
        click(page, "Preview the bans")
        expect(page.locator("#skipped li")).to_have_count(data.count(b"fl00d"))
        assert faults(page) == []
        click(page, "Save 1 change")
        page.wait_for_url("**/bans/en*")
    assert [(rule.word, str(rule.until)) for rule in desk.site.newsroom("en").rules] == [
        ("STORM", "2040-01-01")
    ]


def test_a_hand_made_puzzle_is_refused_with_its_reason_then_previewed_and_saved(desk):
    typed = b"Clue: At <b>sea</b>\nOCEAN\nSHIEL\nWRTPL\nECKSY\nWords: ocean, ship, telly, wrecks\n"
    page = desk.page("/files/en", viewport={"width": 390, "height": 800})
    page.get_by_label("First date").fill(str(key(1).date))
    choose(page, "File of puzzles", "sea.txt", typed.replace(b"telly", b"yacht"))
    click(page, "Preview the puzzles")
    expect(page.get_by_role("alert")).to_contain_text("YACHT cannot be traced")
    assert faults(page) == []

    choose(page, "File of puzzles", "sea.txt", typed)
    click(page, "Preview the puzzles")
    expect(page.locator("#changes")).to_contain_text("At <b>sea</b>")
    expect(page.locator("#changes")).to_contain_text("S H I E L")
    expect(page.locator("#verdict")).to_contain_text("Diagonal steps cross")
    assert faults(page) == []
    click(page, "Save 1 change")
    expect(page.get_by_role("heading", level=1)).to_have_text("Files")
    assert desk.puzzle(key(1))["grid"][0] == list("OCEAN")
    assert slot_at(desk.site, key(1)).state == "approved"
    page.goto(f"/slots/en/strands/{key(1).date}")
    expect(page.locator("main")).to_contain_text("can be traced by accident")
