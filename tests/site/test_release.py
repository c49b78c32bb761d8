"""Release 5924643's pages: what they saved opens whole, and a publisher's copies of them still work.

`templates-5924643.tar.gz` is that release's `templates/site/`, without its one picture.
"""

import fnmatch
import io
import re
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzles.folders import PACKAGE, resource_folder
from puzzles.games.registry import GAME_IDS
from tests.site.playing import (
    Mouse,
    grow,
    number_in,
    outcome,
    reckless_moves,
    required_entries,
    result,
    share_text,
    win,
)
from tests.site.test_days import DAY, NEXT, on
from tests.site.test_look import overriding
from tests.site.test_pages import make_a_move

with tarfile.open(Path(__file__).with_name("templates-5924643.tar.gz")) as archive:
    RELEASED = {
        each.name: io.TextIOWrapper(archive.extractfile(each), "utf-8").read()
        for each in archive
        if each.isfile()
    }


def copies(folder, pattern):
    """Marked, so that they count as the publisher's own even where ours have not changed."""
    return overriding(folder, {name: RELEASED[name] + "\n" for name in fnmatch.filter(RELEASED, pattern)})


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return copies(tmp_path_factory.mktemp("release"), "*")


def opened(site, host, tab, *documents):
    host.publish(site, documents)
    page = tab()
    page.clock.install()
    page.goto(host.address(documents[0]))
    page.keyboard.press("Escape")
    return page


def upgrade(page, site, host, *documents):
    host.publish(site, documents)
    page.goto(f"{page.url}?upgraded")
    assert page.locator("#end-practice").count() == 1, "these are today's scripts"


def standing(page):
    parts = ("count", "score", "energy", "moves", "levels", "found")
    return [page.locator(f"[data-part={part}]").all_text_contents() for part in parts]


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_game_begun_under_the_release_goes_on_where_it_was(release, site, host, tab, game):
    page = opened(release, host, tab, on(DAY, game))
    fresh = standing(page)
    make_a_move(page, on(DAY, game))
    begun = standing(page)
    upgrade(page, site, host, on(DAY, game))
    assert standing(page) == begun != fresh


def test_a_streak_a_result_and_a_practice_round_from_the_release_open_whole(release, site, host, tab):
    def pick(cells):  # not by place, since the release's notices move the board
        for q, r in cells:
            page.locator(f'[data-cell="{q},{r}"]').dispatch_event("click")

    days = on(DAY), on(NEXT, seed=2)
    page = opened(release, host, tab, *days)
    pick(days[0].puzzle["solution"])
    result(page)
    shared = share_text(page)
    page.goto(host.address(days[1]))
    pick(days[1].puzzle["solution"])
    result(page)
    page.keyboard.press("Escape")
    page.click("[data-part=again]")
    pick(reckless_moves(days[1].puzzle))
    upgrade(page, site, host, *days)
    page.click("#open-result")
    expect(page.locator("#result-title")).to_have_text("Well done!")
    assert [number_in(page, figure) for figure in ("#played", "#streak", "#best_streak")] == [2, 2, 2]
    page.goto(f"{host.address(days[0])}?upgraded")
    assert (outcome(page), share_text(page)) == ("won", shared)


@pytest.mark.soak
def test_seven_lexagons_words_that_the_release_called_a_loss_are_a_win(release, site, host, tab):
    document = on(DAY, "lexagons")
    page = opened(release, host, tab, document)
    grow(Mouse(page), document.puzzle["modes"]["chilled"][:7])
    page.click("#open-solution")
    page.click("#reveal")
    assert outcome(page) == "revealed"
    upgrade(page, site, host, document)
    page.click("#open-result")
    assert (outcome(page), number_in(page, "#streak")) == ("won", 1)


def test_a_boggle_timer_started_under_the_release_runs_on(release, site, host, tab):
    document = on(DAY, "boggle")
    page = opened(release, host, tab, document)
    page.click("[data-part=timer]")
    page.clock.fast_forward("02:00")
    Mouse(page).trace(required_entries(document.puzzle)[0]["path"])
    upgrade(page, site, host, document)
    page.clock.fast_forward("01:01")
    expect(result(page)).to_contain_text("Time’s up")
    assert "⏱️ 3:00\n1 of" in share_text(page)


def test_our_scripts_ask_a_released_shared_script_only_for_what_it_had():
    """A publisher may have a copy of any one. What is new therefore goes in a new file."""
    scripts = [*resource_folder("templates").glob("site/**/*.js"), *PACKAGE.glob("games/*/**/*.js")]
    asked = {
        (f"assets/{file}", name.split()[0])
        for script in scripts
        for names, path, file in re.findall(
            r'import \{([^}]+)\} from "(.*/)([\w-]+\.js)"', script.read_text("utf-8")
        )
        for name in names.split(",")
        if name.strip() and (path.endswith("assets/") or (path, script.parent.name) == ("./", "assets"))
    }
    released = {(file, name) for file, name in asked if file in RELEASED}
    assert ("assets/streaks.js", "shift") in released
    assert [
        (file, name)
        for file, name in released
        if not re.search(rf"export [\w ]*\b{re.escape(name)}(?!\w)", RELEASED[file])
    ] == []


def mixtures():
    """Whole layers of the release under every game, and each file alone under a game that uses it."""
    quick = {"assets/*": "hex", "games/*": "hex", "*.html": "strands"}
    for pattern, sampled in quick.items():
        for game in GAME_IDS:
            yield pytest.param(pattern, game, marks=[pytest.mark.soak] * (game != sampled))
    for name in fnmatch.filter(RELEASED, "*.js") + fnmatch.filter(RELEASED, "*.html"):
        game = name.split("/")[1] if name.startswith("games/") else "strands"
        yield pytest.param(name, game, marks=pytest.mark.soak)


@pytest.mark.parametrize(("pattern", "game"), list(mixtures()))
def test_a_game_is_won_with_a_publishers_copies_of_released_files(tmp_path, host, tab, pattern, game):
    page = opened(copies(tmp_path, pattern), host, tab, on(DAY, game))
    win(Mouse(page), on(DAY, game))
    expect(result(page)).to_contain_text("Well done!")
    assert number_in(page, "#streak") == 1
    page.goto(f"{host.url}en/streaks.html")
    expect(page.locator("#giving textarea")).not_to_have_value("")
