"""The example, from its installation to a game in the browser."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from puzzles import check, generate
from puzzles.editor.wording import slot_url
from puzzles.editorial.sightings import sightings
from puzzles.games.registry import installed_games
from puzzles.pipeline.runs import run_release
from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from puzzles.words.language import language_codes, language_folders
from tests.editor.desks import OpenDesk, click, faults
from tests.site.hosting import Host
from tests.sites import bucket_files, key, published, run_command

PUBLIC = {
    "puzzles.errors",
    *(f"puzzles.games.{name}" for name in ("editing", "evidence", "grid", "protocol", "rng")),
    *(f"puzzles.printing.{name}" for name in ("blocks", "board", "form", "marks")),
    *("puzzles.rendering.strings", "puzzles.words.themes", "puzzles.words.vocabulary"),
}


@pytest.fixture
def play(browser):
    """Opens a puzzle among a site's files, with its rules dismissed. A script error fails the test."""
    errors = []
    with Host() as host, browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as phone:

        def open_page(files, slot_key):
            host.files, page = files, phone.new_page()
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
            page.goto(f"{host.url}{slot_key.language}/{slot_key.date}/ladder/index.html")
            page.locator("#help .primary").tap()
            return page

        yield open_page
    assert errors == []


def rungs(document):
    return [rung["word"] for rung in document["puzzle"]["rungs"]]


def change(word, following):
    return next((at, new) for at, new in enumerate(following) if new != word[at])


def files_of(document):
    site = Site(SiteSettings(), ["ladder"])
    return dict(site.assets() + site.puzzle(document))


def test_the_project_itself_does_not_install_the_example():
    assert "ladder" not in installed_games()


def test_it_imports_only_what_is_public(ladder):
    trees = [ast.parse(path.read_text()) for path in ladder.package.glob("*.py")]
    modules = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {name for name in modules if name.startswith("puzzles")} == PUBLIC


def test_its_author_runs_the_contract_with_one_command(ladder, tmp_path):
    command = sys.executable, "-m", "puzzles.games.contract", "ladder"
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("ladder keeps the contract.\n")


@pytest.mark.parametrize("length", [3, 5])
def test_other_lengths_work_in_every_language(ladder, length):
    for language in language_codes():
        document = generate("ladder", language=language, difficulty="hard", seed=1, length=length)
        assert {len(word) for word in document.puzzle["words"]} == {length}


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("cold cord card ward warm", set()),
        ("cold card ward warm", {"step"}),
        ("cold bold told", {"par"}),
        ("cold colx colt", {"word", "rung", "par"}),
    ],
)
def test_its_checker_names_the_broken_rule(ladder, words, rules):
    entries = [{"word": word.upper(), "display": word} for word in words.split()]
    puzzle = {"rungs": entries, "words": words.upper().split()}
    assert {fault.rule for fault in check(generate("ladder").model_copy(update={"puzzle": puzzle}))} == rules


def test_a_ban_is_seen_on_a_rung_and_among_the_steps(ladder):
    puzzle = generate("ladder", seed=1).parsed()
    rung, step = puzzle.rungs[1].word, puzzle.words[-1]
    seen = {
        each.word: each for each in sightings("ladder", puzzle, "en", frozenset({rung, step, "ELEPHANT"}))
    }
    assert {word: each.how for word, each in seen.items()} == {
        rung: "is a rung",
        step: "is accepted as a step",
    }
    assert seen[rung].cells == [(1, 0), (1, 1), (1, 2), (1, 3)]


def test_it_is_stocked_reviewed_released_exported_and_played_by_touch(ladder, tmp_path, browser, play):
    today, options = key(0, "ladder"), {"ladder": {"length": 5}}
    with OpenDesk(tmp_path / "home", lambda: browser, games="ladder", game=options) as desk:
        tomorrow = key(1, "ladder")
        page = desk.page(slot_url(tomorrow))
        words = rungs({"puzzle": desk.puzzle(tomorrow)})
        expect(page.locator(".ladder-rungs li")).to_have_text(words)
        expect(page.locator(".ladder-rungs").first).to_have_css("display", "grid")
        assert faults(page) == []
        click(page, "Approve")
        expect(page.locator("#toast")).to_contain_text("Approved")
        assert (bool(published(desk.site, today)), published(desk.site, tomorrow)) == (True, None)
        desk.site.clock.advance(days=1)
        run_release(desk.site)
        assert rungs(published(desk.site, tomorrow)) == words
        files = bucket_files(desk.site)
        assert desk.page_errors == []

    export = "export", "ladder", "--lang", "en", "--date", tomorrow.date
    site = {"cwd": tmp_path, "PUZZLES_HOME": "home", "PUZZLES_GAMES": "ladder"}
    assert run_command(*export, "--out", "ladder.pdf", **site).stderr == ""
    sheets = pypdfium2.PdfDocument((tmp_path / "ladder.pdf").read_bytes())
    question, answer = ("".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets)
    assert words[0] + words[-1] in question
    assert "".join(words) in answer
    refused = run_command(*export, "--format", "ipuz", **site)
    assert (refused.returncode, "ladder has no ipuz form" in refused.stderr) == (2, True)

    page = play(files, tomorrow)
    assert faults(page) == []
    for at, letter in map(change, words[:-1], words[1:]):
        page.locator(".yours button").nth(at).tap()
        page.locator(".keyboard").get_by_text(letter).tap()
    expect(page.locator("#result-title")).to_have_text("Well done!")
    expect(page.locator("#result-detail")).to_have_text(f"{len(words) - 1} steps, par {len(words) - 1}")


def test_it_is_played_by_keyboard_in_swedish_and_survives_a_reload(ladder, play):
    document = generate("ladder", language="sv", seed=1, date=key().date, difficulty="hard")
    page, words = play(files_of(document), key(0, "ladder", "sv")), rungs(document.model_dump())
    expect(page.locator("h1")).to_have_text("Ordstege")
    page.keyboard.press("q")
    expect(page.locator(".readout .bad")).to_contain_text("Q" + words[0][1:])
    page.get_by_role("button", name="Ångra").wait_for()
    page.locator("[data-part=hint]").press("Enter")
    page.reload()
    expect(page.locator(".yours")).to_have_text(words[1])
    page.keyboard.press("Backspace")
    place = 0
    for at, letter in map(change, words[:-1], words[1:]):
        for _ in range((at - place) % 4):
            page.keyboard.press("ArrowRight")
        place = at
        page.dispatch_event("body", "keydown", {"key": letter.lower()})  # the test's keyboard has no å
    expect(page.locator("#result-detail")).to_contain_text(f"{len(words) - 1} steg")


def test_hints_lead_home_from_a_wrong_turn(ladder, play):
    document = generate("ladder", seed=1, date=key().date)
    page, words = play(files_of(document), key(0, "ladder")), rungs(document.model_dump())
    astray = next(
        word
        for word in document.puzzle["words"]
        if word not in words and sum(map(str.__ne__, word, words[0])) == 1
    )
    at, letter = change(words[0], astray)
    page.locator(".yours button").nth(at).tap()
    page.keyboard.press(letter)
    expect(page.locator(".yours")).to_have_text(astray)
    for _ in words:
        if page.locator("[data-part=hint]").is_visible():
            page.locator("[data-part=hint]").tap()
    expect(page.locator("#result-detail")).to_contain_text("hints")


def test_a_languages_strings_win_over_the_games_and_english_fills_the_gaps(ladder, tmp_path, monkeypatch):
    assert [Site(SiteSettings(), ["ladder"]).title("ladder", code) for code in ("sv", "de")] == [
        "Ordstege",
        "Ladder",
    ]
    folder = Path(shutil.copytree(language_folders()["sv"] / "strings", tmp_path / "sv" / "strings"))
    (folder / "ladder.toml").write_text('title = "Stegen"')
    folders = {**language_folders(), "sv": folder.parent}
    monkeypatch.setattr("puzzles.rendering.sources.language_folders", lambda: folders)
    document = generate("ladder", language="sv", date=key().date)
    page = files_of(document)[f"sv/{document.date}/ladder/index.html"].decode()
    assert "<h1>Stegen</h1>" in page
    assert "Förvandla ett ord" in page
