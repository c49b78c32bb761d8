from contextlib import suppress

import pytest

from puzzles.editorial import review
from puzzles.games.protocol import NoPuzzleError
from puzzles.monitoring import alerts
from puzzles.pipeline import batches
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError
from tests.faults.child import Child
from tests.faults.endings import QUICK, backfill
from tests.operations.hook import TOKEN
from tests.sites import day, decide, key
from tools.testbed.servers import Postgres


@pytest.fixture
def watched(new_site, hook):
    return lambda *home, **settings: new_site(*home, **QUICK | {"webhook_url": hook.url} | settings)


def releases(site, quarters=3):
    for _ in range(quarters):
        site.clock.advance(minutes=15)
        with suppress(RunFailedError):
            run_release(site)


def test_a_healthy_site_says_nothing_even_between_midnight_and_the_nightly_run(watched, hook):
    site = watched()
    backfill(site, -9, -8)
    run_nightly(site)
    site.clock.advance(hours=12)
    releases(site)
    assert hook.heard() == []


def test_a_gap_and_low_approved_stock_are_told_once_and_the_next_days_gap_again(watched, hook):
    site = watched(review="required")
    with pytest.raises(RunFailedError):
        run_nightly(site)
    assert hook.heard() == [
        f"Daily Puzzles:\nGap: hex en {day(0)} has no puzzle that may go out\n"
        "Low approved stock: hex en has 0 days approved after today"
    ]
    releases(site)
    assert hook.heard() == []
    site.clock.advance(hours=12)
    releases(site)
    assert hook.heard() == [f"Daily Puzzles:\nGap: hex en {day(1)} has no puzzle that may go out"]


def test_stock_is_told_before_it_runs_out_and_again_when_it_next_falls(watched, hook):
    site = watched(review="required", days_ahead=6, low_stock_days=2)
    backfill(site, 1, 6)
    site.clock.advance(days=1)
    for offset in (1, 2, 3):
        decide(site, review.approve, key(offset, "hex"))
    run_nightly(site)
    assert hook.heard() == []
    for approved in (4, 5):
        site.clock.advance(hours=18)
        run_nightly(site)
        assert hook.heard() == ["Daily Puzzles:\nLow approved stock: hex en has 1 day approved after today"]
        decide(site, review.approve, key(approved, "hex"))
        releases(site, 1)


def test_a_nightly_run_that_no_longer_happens_shows_as_low_stock(watched, hook):
    site = watched(days_ahead=4)
    run_nightly(site)
    site.clock.advance(days=1)
    releases(site)
    assert hook.heard() == []
    site.clock.advance(days=1)
    releases(site)
    assert hook.heard() == ["Daily Puzzles:\nLow stock: hex en has 2 days made after today"]


def test_a_database_that_is_down_is_told_once_a_day_and_so_is_its_return(watched, hook):
    with Postgres() as postgres:
        address = postgres.new_database()
        run_nightly(site := watched(database_url=address, days_ahead=9))
        postgres.stop()
        for minutes, messages in ((15, 1), (30, 0), (23 * 60, 0), (25 * 60, 1), (25 * 60 + 15, 0)):
            site = watched(database_url=address, days_ahead=9)  # each run is a new process
            site.clock.advance(minutes=minutes)
            releases(site, 1)
            heard = hook.heard()
            assert len(heard) == messages
            assert all("The release run failed: the database postgresql://puzzles:***@" in t for t in heard)
        postgres.start()
        releases(site)
        assert hook.heard() == ["Daily Puzzles:\nMended: release works again"]


def test_workers_with_homes_of_their_own_do_not_repeat_each_other(watched, hook, postgres, tmp_path):
    shared = {"database_url": postgres.new_database(), "publish_url": str(tmp_path / "site")}
    for home in ("one", "other"):
        with pytest.raises(RunFailedError):
            run_nightly(watched(tmp_path / home, review="required", **shared))
    assert len(hook.heard()) == 1


def test_a_database_that_cannot_grow_is_told_once(watched, hook):
    with watched() as site:
        run_nightly(site)
    site.clock.advance(days=1)
    with Child() as child:
        for _ in range(2):
            child.start(site, "release", most_bytes=20_000)
            assert child.hear().startswith("the database")
    assert len(hook.heard()) == 1


def test_users_text_cannot_mention_or_link(watched, hook, monkeypatch):
    def refuse(recipe):
        raise NoPuzzleError("<!channel> &\n<https://example.com|Q&A>")

    monkeypatch.setattr(batches, "make", refuse)
    with pytest.raises(RunFailedError):
        backfill(watched(site={"name": "<@U1> Post"}), -2, -1)
    assert hook.heard() == [
        f"&lt;@U1&gt; Post:\nThe backfill run failed to make 2 puzzles, first hex en {day(-2)}: "
        "&lt;!channel&gt; &amp; &lt;https://example.com|Q&amp;A&gt;\n"
        f"Gap: hex en {day(-1)} has no puzzle that may go out, nor on 1 earlier day"
    ]


@pytest.mark.parametrize("status", [500, 404, 302, None])
def test_a_failing_webhook_fails_no_run_and_is_tried_again(watched, hook, caplog, status):
    site = watched(days_ahead=4)
    run_nightly(site)
    site.clock.advance(days=2)
    hook.status = status
    assert run_release(site).ok
    assert "The webhook took no alert" in caplog.text
    assert TOKEN not in caplog.text
    hook.status = 200
    releases(site)
    assert len(hook.heard()) == 1


def test_a_fault_in_the_alerts_themselves_fails_no_run(watched, monkeypatch):
    monkeypatch.setattr(alerts, "read_status", lambda pipeline: 1 / 0)
    assert run_nightly(watched()).ok


def test_a_changed_secret_is_explained_once(watched, hook):
    run_nightly(watched(secret="the first secret"))
    site = watched(secret="the second secret")
    (notice,) = run_release(site).notices
    assert "set PUZZLES_SECRET as it was" in notice
    assert run_release(site).notices == []
    assert hook.heard() == [f"Daily Puzzles:\n{notice}"]


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ("reveiw = 'required'", "unknown key"),
        ("review =", "not valid TOML"),
        ("publish_url = 'ftp://x'", "ftp"),
    ],
)
def test_a_slip_in_the_settings_is_told_once(puzzles, hook, tmp_path, monkeypatch, slip, said):
    monkeypatch.setenv("PUZZLES_WEBHOOK_URL", hook.url)
    (tmp_path / "puzzles.toml").write_text(slip)
    assert [puzzles("release").status, puzzles("release").status] == [2, 2]
    (text,) = hook.heard()
    assert "The release run failed" in text
    assert said in text


@pytest.mark.parametrize(
    "url", ["hooks.example.com/private", "file:///private", "https://a:private@example.com/"]
)
def test_a_webhook_that_is_no_address_is_refused_and_not_shown(puzzles, monkeypatch, url):
    monkeypatch.setenv("PUZZLES_WEBHOOK_URL", url)
    status, _, said = puzzles("status")
    assert (status, "PUZZLES_WEBHOOK_URL" in said, "private" in said) == (2, True, False)
