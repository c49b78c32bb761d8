"""`puzzles verify --url`, on a site served from loopback."""

import subprocess
import sys
import threading

import pytest

from puzzles.buckets.files import File
from puzzles.buckets.server import SiteServer
from puzzles.monitoring.public_site import Monitor
from puzzles.pipeline.runs import run_nightly
from puzzles.settings import Settings
from tests.faults.endings import QUICK
from tests.sites import day

DOCUMENT, PAGE = f"v1/sv/{day(0)}/hex.json", f"sv/{day(0)}/hex/index.html"


@pytest.fixture
def site(new_site):
    site = new_site(**QUICK, languages="en,sv", days_ahead=0)
    run_nightly(site)
    return site


@pytest.fixture
def server(site):
    with SiteServer(site.bucket, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def look(site, server):
    return lambda **settings: Monitor(server.url, Settings(**settings), site.clock(), 20).problems()


def test_a_sound_site_passes_with_no_settings_no_database_and_no_prefect(site, server, tmp_path):
    program = (
        "import sys, datetime; from puzzles import dates;"
        f"dates.utc_now = lambda: datetime.datetime.fromisoformat('{site.clock()}');"
        "sys.modules.update(prefect=None, psycopg=None, sqlite3=None, boto3=None);"
        "from puzzles.cli import main; main()"
    )
    (folder := tmp_path / "monitor").mkdir()
    arguments = [sys.executable, "-c", program, "verify", "--url", server.url.rstrip("/")]
    result = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, f"Today is up at {server.url}: 2 puzzles.\n"), (
        result.stderr
    )
    assert list(folder.iterdir()) == []


def test_yesterdays_puzzles_are_stale_twenty_minutes_after_midnight_in_their_zone(site, look):
    site.clock.advance(hours=12, minutes=19)
    assert look() == []
    assert look(language={"sv": {"timezone": "Europe/Stockholm"}}) == [
        f"stale: v1/sv/latest.json is at {day(0)}, and today is {day(1)}"
    ]
    site.clock.advance(minutes=2)
    assert len(look()) == 2
    assert look(timezone="America/New_York") == []


@pytest.mark.parametrize(
    ("key", "body", "said"),
    [
        (DOCUMENT, None, f"missing: {DOCUMENT} (the site answered 404)"),
        (DOCUMENT, b'{"schema": 1', "is no puzzle document"),
        (DOCUMENT, f"v1/en/{day(0)}/hex.json", "holds another puzzle"),
        (PAGE, None, f"missing: {PAGE}"),
        (PAGE, b"<h1>Welcome</h1>", "is not the puzzle's page"),
        ("v1/sv/latest.json", None, "missing: v1/sv/latest.json"),
        ("v1/sv/latest.json", b'{"date": "2027-01-04", "games": {}}', "does not name hex"),
        ("v1/index.json", b"<html>", "is not an index of puzzles"),
        ("v1/index.json", b'{"languages": {}}', "names no game"),
    ],
)
def test_a_spoiled_file_is_named(site, look, key, body, said):
    if body is None:
        site.bucket.delete(key)
    else:
        site.bucket.put(File(key, site.bucket.get(body) if isinstance(body, str) else body))
    (problem,) = look()
    assert said in problem


def test_a_page_without_its_stylesheet_is_named(site, look):
    page = site.bucket.get(PAGE).decode()
    style = next(key for key, _ in site.bucket.listing() if key.endswith(".css") and key in page)
    site.bucket.delete(style)
    assert look() == [f"missing: {style} (the site answered 404)"]


def test_an_address_may_have_accents(site):
    monitor = Monitor("https://rätsel.example/täglich", Settings(), site.clock(), 0)  # nothing is fetched
    assert monitor.url == "https://xn--rtsel-gra.example/t%C3%A4glich/"


def test_what_the_settings_name_must_be_there(look):
    assert look(languages="en,de") == ["missing: v1/de/latest.json (the site answered 404)"]
    assert look(languages="en", games="hex,boggle") == [
        f"missing: v1/en/{day(0)}/boggle.json (the site answered 404)"
    ]


def test_a_site_that_is_down_exits_with_1_and_is_told_to_the_webhook_once(puzzles, server, hook, monkeypatch):
    monkeypatch.setenv("PUZZLES_WEBHOOK_URL", hook.url)
    server.shutdown()
    server.server_close()
    for _ in range(2):
        status, out, _ = puzzles("verify --url", server.url)
        assert (status, out.startswith(f"unreachable: {server.url}")) == (1, True)
    assert len(hook.heard()) == 1


@pytest.mark.parametrize(
    "line",
    [
        "--url site",
        "--url file:///tmp",
        "--url {} --repair",
        "--url {} --grace=-1",
        "--url http://a:private@",
    ],
)
def test_bad_input_is_refused_in_one_line(puzzles, hook, line):
    status, _, said = puzzles("verify " + line.format(hook.url))
    assert (status, said.count("\n"), "private" in said) == (2, 1, False)


def test_a_day_off_is_not_stale_and_a_series_is_checked_on_its_days(new_site):
    kids = {"game": "hex", "days": "mon,thu", "difficulty": "easy"}
    site = new_site(games=[], series={"kids": kids}, days_ahead=0)
    run_nightly(site)
    with SiteServer(site.bucket, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        found = []
        for _ in range(4):
            found.append(Monitor(server.url, Settings(), site.clock(), 20).problems())
            site.clock.advance(days=1)
        server.shutdown()
    assert found == [[], [], [], [f"stale: v1/en/latest.json is at {day(0)}, and today is {day(3)}"]]
