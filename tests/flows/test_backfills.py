"""The desk's backfills, as runs of a real Prefect server and runner."""

import datetime as dt
import time
import uuid

import httpx
import pytest

from flows import backfills
from flows.backfills import STOPPED, Backfills, prefect_backfills
from puzzles.dates import Days
from puzzles.editor.background import Background, Scope
from puzzles.errors import OutageError
from tests.flows.conftest import PATIENCE
from tools.testbed.servers import free_ports

pytestmark = pytest.mark.xdist_group("prefect")


@pytest.fixture
def prefect(up, tmp_path, monkeypatch):
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path))
    return prefect_backfills(up.folder / ".puzzles")


def watch_until(prefect, run, reached):
    deadline = time.monotonic() + PATIENCE
    while not reached(seen := prefect.watch(run)):
        assert seen.ok is None, seen
        assert time.monotonic() < deadline, seen
        time.sleep(0.5)
    return seen


def test_the_desk_hands_its_backfill_to_prefect_and_shows_its_end(up, prefect, new_site):
    site = new_site(up.folder / ".puzzles", games="hex", database_url=up.environment["PUZZLES_DATABASE_URL"])
    desk, days = Background(site), Days(dt.date(2023, 4, 1), dt.date(2023, 4, 1))
    assert desk.start_backfill(
        "April", Scope(kind="backfill", days=days, languages=["en"], games=["hex"]), site.actor()
    )
    watch_until(prefect, desk.recent()[0].flow_run, lambda seen: seen.ok is not None)
    [run] = desk.recent()
    assert (run.ok, run.summary[:15]) == (True, "Stored 1 puzzle")


def test_a_backfill_is_started_and_watched_to_its_end_and_one_that_waits_is_cancelled(prefect, up):
    days = Days(dt.date(2023, 5, 1), dt.date(2023, 5, 2))
    run, waiting = (prefect.start(days, ["en"], [game], "From the desk") for game in ("hex", "boggle"))
    prefect.cancel(waiting)
    ended = watch_until(prefect, run, lambda seen: seen.ok is not None)
    assert (ended.ok, ended.summary[:16]) == (True, "Stored 2 puzzles")
    assert ended.done == ended.total > 0
    prefect.cancel(run)
    assert prefect.watch(run) == ended
    assert watch_until(prefect, waiting, lambda seen: seen.ok is not None)[3:] == (False, STOPPED)
    assert [httpx.get(f"{up.site}/en/2023-05-02/{game}/").status_code for game in ("hex", "boggle")] == [
        200,
        404,
    ]
    assert prefect.watch(str(uuid.uuid4())).ok is False


@pytest.mark.soak
def test_a_running_backfill_shows_its_progress_and_is_stopped(prefect, up, monkeypatch):
    run = prefect.start(Days(dt.date(2040, 1, 1), dt.date(2049, 1, 1)), ["sv"], ["lexagons"], "Too long")
    assert watch_until(prefect, run, lambda seen: seen.done and seen.total > 3_000).ok is None
    with monkeypatch.context() as impatient:
        impatient.setattr(backfills, "SILENCE", dt.timedelta(0))
        assert prefect.watch(run)[3:] == (False, STOPPED)
    prefect.cancel(run)
    assert up.finished(run)["state_type"] == "CANCELLED"
    assert prefect.watch(run)[3:] == (False, STOPPED)


def test_without_an_api_there_is_none_and_one_that_is_down_is_an_outage(tmp_path, monkeypatch):
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path))
    assert prefect_backfills(tmp_path) is None
    with pytest.raises(OutageError, match="the Prefect API does not answer"):
        Backfills(f"http://127.0.0.1:{free_ports(1)[0]}/api", uuid.uuid4()).watch(str(uuid.uuid4()))
