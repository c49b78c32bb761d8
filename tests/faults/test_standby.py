"""The standby puts a day out when the pipeline cannot, and the pipeline then stands by it."""

import datetime as dt
import json
import subprocess
import sys
from pathlib import Path

import pytest

from puzzles.buckets.files import File
from puzzles.buckets.standby_copy import StandbyError
from puzzles.editorial import review
from puzzles.errors import InputError
from puzzles.monitoring.verify import verify
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.standby import refresh_standby
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.pipeline.upload import upload
from puzzles.settings import load_settings
from puzzles.store.tables import State
from tests.faults.endings import assert_sound, correct
from tests.faults.mishaps import failing, standby_steps_in
from tests.sites import bucket_files, day, decide, key, published, slot_at, story


def hex_key(offset, language="en"):
    return key(offset, "hex", language)


def at(site, offset, hour=0, minute=5):
    site.clock.now = dt.datetime.combine(day(offset), dt.time(hour, minute), dt.UTC)
    return site


def held(site):
    """The revision that the standby has of each day, by its offset."""
    names = (
        name for name, _ in site.standby.listing() if name.endswith("/hex.json") and "schema" not in name
    )
    documents = (json.loads(site.standby.get(name)) for name in names)
    return {(dt.date.fromisoformat(each["date"]) - day(0)).days: each["revision"] for each in documents}


@pytest.fixture
def standing_by(quick_site, tmp_path):
    def standing_by(start=0, **settings):
        site = quick_site(**{"standby_url": str(tmp_path / "standby"), "days_ahead": 4} | settings)
        run_nightly(at(site, start))
        return site

    return standing_by


@pytest.fixture
def site(standing_by):
    return standing_by()


def test_it_puts_out_the_very_files_that_releases_would_across_a_months_end(standing_by, quick_site):
    site, punctual = standing_by(26, languages="en,sv"), quick_site(languages="en,sv", days_ahead=4)
    run_nightly(at(punctual, 26))
    assert held(site) == {27: 1, 28: 1, 29: 1}
    assert bucket_files(site) == bucket_files(punctual)
    for offset in (27, 28):
        assert standby_steps_in(at(site, offset, minute=4)) == []
        assert standby_steps_in(at(site, offset)) == [f"{code}/{day(offset)}/hex" for code in ("en", "sv")]
        assert standby_steps_in(site) == []
        run_release(at(punctual, offset))
        assert bucket_files(site) == bucket_files(punctual)

    summary = run_release(at(site, 28, hour=9))
    assert summary.notices == [
        "The standby had put out days: took 4 published puzzles and 0 withdrawals "
        "from the site into the database"
    ]
    assert (bucket_files(site), verify(site)) == (bucket_files(punctual), [])
    assert story(site, hex_key(28))[-1] == (1, "found on the site", "pipeline")
    assert held(site) == {29: 1, 30: 1}


def test_each_language_waits_for_its_own_midnight(standing_by):
    site = standing_by(languages="en,sv", language={"sv": {"timezone": "Europe/Stockholm"}})
    assert standby_steps_in(at(site, 0, hour=23)) == [f"sv/{day(1)}/hex"]


def test_it_does_nothing_after_a_release_and_keeps_its_correction(site, monkeypatch):
    run_release(at(site, 0, hour=23))
    monkeypatch.setattr("puzzles.pipeline.deliveries.stock_standby", lambda *_: None)
    run_release(at(site, 1, minute=0))
    correct(site, hex_key(1))
    run_release(site)
    files = bucket_files(site)
    assert (held(site)[1], standby_steps_in(at(site, 1)), bucket_files(site)) == (1, [], files)


def test_it_finishes_a_release_that_died_half_way(site):
    with failing(site.bucket, on="latest.json"), pytest.raises(RunFailedError), failing(site.standby):
        run_release(at(site, 1, minute=0))
    standby_steps_in(at(site, 1))
    assert json.loads(site.bucket.get("v1/en/latest.json"))["date"] == str(day(1))


def test_it_holds_today_while_the_site_cannot_be_written(site):
    with failing(site.bucket), pytest.raises(RunFailedError):
        run_release(at(site, 1, minute=0))
    assert standby_steps_in(at(site, 1)) == [f"en/{day(1)}/hex"]
    assert (run_release(site).notices, verify(site)) == ([], [])


@pytest.mark.parametrize("withdrawn", [0, 1])
def test_a_standby_that_missed_a_withdrawal_does_not_revive_it(site, withdrawn):
    decide(site, review.withdraw, hex_key(withdrawn))
    upload(site, Summary("upload"))
    assert str(day(1)).encode() not in site.bucket.get("daily-puzzles.json")
    standby_steps_in(at(site, 2))
    assert published(site, hex_key(2))
    mention = f"{day(withdrawn)}/hex"
    assert [name for name, body in bucket_files(site).items() if mention in f"{name}{body}"] == []
    run_release(site)
    assert (published(site, hex_key(withdrawn)), verify(site)) == (None, [])


@pytest.mark.parametrize("decision", ["correct", "withdraw"])
def test_a_decision_in_the_middle_of_a_copy_wins(site, monkeypatch, decision):
    create, pending = site.bucket.create, [decision]

    def overtaken(file):
        if file.key.endswith(f"{day(1)}/hex.json") and pending and pending.pop():
            run_release(site)
            correct(site, hex_key(1)) if decision == "correct" else decide(site, review.withdraw, hex_key(1))
            run_release(site)
        create(file)

    monkeypatch.setattr(site.bucket, "create", overtaken)
    standby_steps_in(at(site, 1))
    document, latest = published(site, hex_key(1)), json.loads(site.bucket.get("v1/en/latest.json"))
    if decision == "correct":
        assert (document["revision"], latest["games"]["hex"]["revision"]) == (2, 2)
    else:
        assert (document, latest["date"]) == (None, str(day(0)))
    assert_sound(site)
    run_release(site)
    assert verify(site) == []


def test_a_rejection_reaches_it_or_warns_and_what_it_then_put_out_stays(site):
    decide(site, review.reject, hex_key(2))
    assert (refresh_standby(site), held(site)) == (None, {1: 1, 3: 1})
    decide(site, review.reject, hex_key(1))
    with failing(site.standby), pytest.raises(RunFailedError, match="The standby could not be updated"):
        run_nightly(site)
    standby_steps_in(at(site, 1))
    seen = published(site, hex_key(1))
    run_release(site)
    assert (published(site, hex_key(1)), seen["revision"], verify(site)) == (seen, 1, [])
    correct(site, hex_key(1))
    run_release(site)
    assert published(site, hex_key(1))["revision"] == 3


def test_under_required_review_it_holds_what_is_approved_and_borrows_as_a_release_would(site, quick_site):
    places = {"database_url": site.settings.database, "publish_url": site.settings.bucket}
    strict = quick_site(review="required", days_ahead=4, standby_url=site.settings.standby_url, **places)
    assert (refresh_standby(strict), held(strict)) == (None, {})
    for offset in (1, 4):
        decide(strict, review.approve, hex_key(offset))
    assert (refresh_standby(strict), held(strict)) == (None, {1: 1, 2: 2})
    standby_steps_in(at(strict, 2))
    seen = published(strict, hex_key(2))
    run_nightly(strict)
    assert published(strict, hex_key(2)) == seen
    lender = slot_at(strict, hex_key(4))
    assert (lender.state, lender.revision) == (State.DRAFT, 2)


@pytest.mark.parametrize("trouble", ["damaged", "a year ahead", "site away"])
def test_a_standby_that_cannot_be_trusted_copies_nothing(site, tmp_path, trouble):
    if trouble == "damaged":
        name = next(name for name, _ in site.standby.listing() if name.endswith(f"{day(1)}/hex.json"))
        site.standby.put(File(name, b"{"))
    if trouble == "site away":
        Path(site.bucket.url).rename(tmp_path / "away")
    files = bucket_files(site)
    with pytest.raises(StandbyError):
        standby_steps_in(at(site, 365 if trouble == "a year ahead" else 1))
    assert bucket_files(site) == files


def test_someone_elses_front_page_is_left_alone(quick_site, tmp_path):
    site = quick_site(standby_url=str(tmp_path / "standby"))
    site.bucket.put(File("index.html", b"ours"))
    run_nightly(site)
    assert standby_steps_in(at(site, 1))
    assert site.bucket.get("index.html") == b"ours"


@pytest.mark.parametrize(
    ("site_url", "standby_url"),
    [("www", "www/next"), ("www", "www"), ("www", "link/next"), ("s3://paper", "s3://paper/next/")],
)
def test_a_standby_inside_the_site_is_refused(tmp_path, monkeypatch, site_url, standby_url):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "link").symlink_to("www")
    with pytest.raises(InputError, match="standby_url lies inside the site"):
        load_settings({"PUZZLES_PUBLISH_URL": site_url, "PUZZLES_STANDBY_URL": standby_url})
    load_settings({"PUZZLES_PUBLISH_URL": "s3://paper/games", "PUZZLES_STANDBY_URL": "s3://paper/games-next"})


def test_the_command_needs_only_the_two_places(site, tmp_path):
    program = (
        "import sys, datetime; from puzzles import dates;"
        f"dates.utc_now = lambda: datetime.datetime.fromisoformat('{at(site, 1).clock()}');"
        "sys.modules.update(prefect=None, sqlalchemy=None, wordfreq=None, numba=None);"
        "from puzzles.cli import main; main()"
    )
    (folder := tmp_path / "elsewhere").mkdir()
    places = f"publish_url = '{site.settings.bucket}'\nstandby_url = '{site.settings.standby_url}'\n"
    (folder / "puzzles.toml").write_text(places + "languages = ['not installed here']")
    done = subprocess.run(
        [sys.executable, "-c", program, "standby"], cwd=folder, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == (f"Put out en/{day(1)}/hex.\n", "")


def test_the_stacks_function_does_the_same_on_s3(standing_by, s3, monkeypatch):
    from cfnlint.decode import cfn_yaml

    template = cfn_yaml.load(str(Path(__file__).parents[2] / "infra/cloudformation.yaml"))
    function, module = template["Resources"]["StandbyFunction"]["Properties"], {"__name__": "index"}
    exec(function["Code"]["ZipFile"], module)
    buckets = {name: s3.new_bucket() for name in function["Environment"]["Variables"]}
    for item in buckets.items():
        monkeypatch.setenv(*item)
    handler = module[function["Handler"].removeprefix("index.")]
    assert handler({}, None) == []

    yesterday = (dt.datetime.now(dt.UTC) - dt.timedelta(days=1, minutes=6)).date()
    offset = (yesterday - day(0)).days
    places = {
        "publish_url": f"s3://{buckets['SITE_BUCKET']}",
        "standby_url": f"s3://{buckets['STANDBY_BUCKET']}",
    }
    site = standing_by(offset, standby_days=1, **places)
    assert (handler({}, None), handler({}, None)) == ([f"en/{day(offset + 1)}/hex"], [])
    page = s3.client.get_object(Bucket=buckets["SITE_BUCKET"], Key=f"en/{day(offset + 1)}/hex/index.html")
    assert page["ContentType"] == "text/html; charset=utf-8"
    files = dict(site.bucket.listing())
    assert run_release(at(site, offset + 1)).taken == 1
    assert (dict(site.bucket.listing()), verify(site)) == (files, [])
    assert standby_steps_in(at(site, offset + 2)) == [f"en/{day(offset + 2)}/hex"]


def test_a_decision_that_comes_after_the_standby_says_so(site):
    standby_steps_in(at(site, 1))
    decide(site, review.reject, hex_key(1))
    assert "had already put out 1 puzzle" in refresh_standby(site)
    assert (slot_at(site, hex_key(1)).state, refresh_standby(site)) == (State.PUBLISHED, None)


def test_a_standby_whose_folder_is_away_is_not_updated_in_silence(site, tmp_path):
    Path(site.standby.url).rename(tmp_path / "away")
    assert "was missing or empty" in refresh_standby(site)


def test_it_can_put_out_a_sites_very_first_puzzle(quick_site, tmp_path):
    site = quick_site(review="required", standby_url=str(tmp_path / "standby"))
    with pytest.raises(RunFailedError, match="Gap"):
        run_nightly(site)
    decide(site, review.approve, hex_key(0))
    assert (refresh_standby(site), standby_steps_in(site)) == (None, [f"en/{day(0)}/hex"])
    assert (run_release(site).taken, verify(site)) == (1, [])
