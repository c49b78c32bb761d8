"""What players have seen stands, whatever the database or the site's folder has been through."""

import json
import shutil
from pathlib import Path

import pytest

from puzzles.buckets.files import MARKER, File
from puzzles.editor.wording import slot_url
from puzzles.editorial import review
from puzzles.errors import InputError
from puzzles.monitoring.verify import repair, verify
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from puzzles.pipeline.upload import upload
from puzzles.store.queries import remove
from puzzles.store.slots import find_slot, newest_revision
from puzzles.store.tables import State, StoredValue, WordRule
from tests.editor.desks import OpenDesk
from tests.faults.endings import assert_sound, correct
from tests.faults.mishaps import dumped, failing, restore
from tests.sites import bucket_files, day, decide, key, published, slot_at


def hex_key(offset):
    return key(offset, "hex")


def nights(site, count):
    for _ in range(count):
        site.clock.advance(days=1)
        run_nightly(site)


def withdraw(site, offset):
    decide(site, review.withdraw, hex_key(offset))
    upload(site, Summary("upload"))


def json_files(site):
    return {name: body for name, body in bucket_files(site).items() if name.startswith("v1/")}


def as_the_release_left_it(site):
    site.bucket.delete(MARKER)
    with site.store.writing() as session:
        remove(session, StoredValue, StoredValue.name.in_(["claim", "clock"]))


@pytest.fixture
def site(quick_site, tmp_path):
    site = quick_site(publish_url=str(tmp_path / "share"))
    run_nightly(site)
    return site


@pytest.fixture
def restored(quick_site):
    def restored(site, backup, **settings):
        again = quick_site(publish_url=site.settings.bucket, **settings)
        restore(again, backup)
        again.clock.now = site.clock.now
        return again

    return restored


@pytest.mark.parametrize("markers", ["in both", "only on the site", "in neither"])
def test_a_restored_database_takes_in_what_the_site_shows(site, restored, database_url, markers):
    if markers != "in both":
        as_the_release_left_it(site)
    backup = dumped(site)
    decide(site, review.reject, hex_key(1))
    run_nightly(site)
    nights(site, 3)
    correct(site, hex_key(3))
    run_release(site)
    withdraw(site, 0)
    if markers == "in neither":
        site.bucket.delete(MARKER)
    seen = json_files(site)

    again = restored(site, backup, database_url=database_url)
    assert "The site was ahead: took 3 published puzzles and 1 withdrawal" in run_nightly(again).notices[0]
    repair(again, verify(again), Summary("repair"))
    assert json_files(again) == seen
    assert [slot_at(again, hex_key(n)).live for n in range(4)] == [None, 2, 1, 2]
    assert (verify(again), run_release(again).notices) == ([], [])
    correct(again, hex_key(1))
    run_release(again)
    assert published(again, hex_key(1))["revision"] == 3


def test_days_that_came_and_were_withdrawn_since_the_dump_stay_away(site, restored):
    backup = dumped(site)
    nights(site, 4)
    for offset in (1, 3):
        withdraw(site, offset)
    seen, again = json_files(site), restored(site, backup)
    assert [kind for kind, _ in verify(again)].count("ahead of the database") == 1
    repair(again, verify(again), Summary("repair"))
    run_nightly(again)
    assert (json_files(again), verify(again)) == (seen, [])


def test_an_edit_after_the_restore_does_not_replace_what_players_have(site, restored):
    backup = dumped(site)
    nights(site, 1)
    seen, again = json_files(site), restored(site, backup)
    decide(again, review.reject, hex_key(1))
    run_nightly(again)
    assert json_files(again) == seen


def test_the_database_that_a_restore_replaced_is_refused(site, restored, database_url):
    again = restored(site, dumped(site), database_url=database_url)
    run_release(again)
    files = bucket_files(site)
    site.clock.advance(days=1)
    with pytest.raises(InputError, match="another installation has taken over"):
        run_nightly(site)
    assert bucket_files(site) == files
    nights(again, 1)
    assert published(again, hex_key(1))


def test_after_a_takeover_the_loser_is_refused_until_the_site_is_handed_back(site, quick_site):
    ours, second = published(site, hex_key(0)), quick_site(publish_url=site.settings.bucket, secret="another")
    site.bucket.delete("v1/index.json")
    assert run_nightly(second).notices == []
    theirs = bucket_files(second)
    assert published(second, hex_key(0)) != ours
    for attempt in (run_release, verify, lambda site: withdraw(site, 1)):
        with pytest.raises(InputError, match="another installation has taken over"):
            attempt(site)
    assert (bucket_files(second), verify(second)) == (theirs, [])

    for name in ("v1/index.json", MARKER):
        site.bucket.delete(name)
    run_release(site)
    assert published(site, hex_key(0)) == ours
    with pytest.raises(InputError, match="another installation has taken over"):
        run_release(second)


def test_a_site_with_no_marker_gets_one_unasked_and_nothing_else_changes(site):
    as_the_release_left_it(site)
    summary = run_release(site)
    assert (summary.uploaded, summary.notices, verify(site)) == (0, [], [])
    assert site.bucket.get(MARKER)


@pytest.mark.parametrize("meanwhile", ["missing", "bare", "rebuilt"])
def test_a_folder_that_is_away_fails_the_run_and_is_mended_when_it_returns(site, tmp_path, meanwhile):
    share = Path(site.bucket.url)
    away = share.rename(tmp_path / "away")
    if meanwhile == "bare":
        share.mkdir()
    site.clock.advance(days=1)
    decide(site, review.withdraw, hex_key(0))
    with pytest.raises(RunFailedError, match="is missing or empty: mount it"):
        run_release(site)
    assert (share.exists(), bucket_files(site)) == (meanwhile == "bare", {})
    if meanwhile == "rebuilt":
        repair(site, verify(site), Summary("repair"))
        assert published(site, hex_key(1))
    shutil.rmtree(share, ignore_errors=True)
    away.rename(share)
    run_release(site)
    assert published(site, hex_key(1))
    assert [name for name in bucket_files(site) if str(day(0)) in name] == []
    assert verify(site) == []
    assert_sound(site)


def test_repair_removes_a_withdrawn_puzzle_that_has_come_back(site):
    nights(site, 1)
    stray = {name: body for name, body in bucket_files(site).items() if str(day(0)) in name}
    withdraw(site, 0)
    files = bucket_files(site)
    for item in stray.items():
        site.bucket.put(File(*item))
    assert verify(site) == [("not removed", name) for name in sorted(stray)]
    repair(site, verify(site), Summary("repair"))
    assert (bucket_files(site), verify(site)) == (files, [])


@pytest.mark.parametrize(("stopped_at", "revision"), [("strands.json", 2), ("latest.json", 1), ("lost", 1)])
def test_a_ban_before_a_delayed_upload_replaces_only_what_nobody_saw(
    new_site, remembering, stopped_at, revision
):
    run_nightly(site := new_site())
    site.clock.advance(days=1)
    if stopped_at == "lost":
        run_release(site)
        shutil.rmtree(site.bucket.url)
    else:
        with failing(site.bucket, on=stopped_at), pytest.raises(RunFailedError):
            run_release(site)
    assert slot_at(site, key(1)).state is State.PUBLISHED
    with site.store.writing() as session:
        word = newest_revision(session, find_slot(session, key(1))).puzzle["words"][0]["word"]
        session.add(WordRule(language="en", word=word, display=word, kind="banned"))
    run_release(site)
    document = published(site, key(1))
    assert (document["revision"], f'"{word}"' in json.dumps(document)) == (revision, revision == 1)
    assert verify(site) == []


def test_a_word_puzzle_that_only_the_site_had_opens_in_the_desk(new_site, remembering, tmp_path):
    run_nightly(site := new_site(days_ahead=0))
    backup = dumped(site)
    nights(site, 1)
    correct(site, key(1))
    run_release(site)
    again = new_site(tmp_path / "again", days_ahead=0, publish_url=site.settings.bucket)
    restore(again, backup)
    again.clock.now = site.clock.now
    assert run_release(again).taken == 1
    with OpenDesk(tmp_path / "again", stocked=False, publish_url=site.settings.bucket) as desk:
        client = desk.client()
        for address in (slot_url(key(1)), slot_url(key(1), "edit", revision=2)):
            assert published(site, key(1))["puzzle"]["words"][0]["word"] in client.get(address).text.upper()
