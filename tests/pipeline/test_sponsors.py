"""A sponsor gets what was paid for: that day, whatever becomes of its puzzle, and no other."""

import json
import re

import pytest
from markupsafe import escape

from puzzles.cli import run
from puzzles.editorial import review
from puzzles.editorial.changes import Change
from puzzles.errors import InputError
from puzzles.importing.handmade import Wishes, preview_puzzles
from puzzles.importing.preview import Source
from puzzles.importing.themes import export_themes
from puzzles.monitoring.verify import verify
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.standby import refresh_standby
from puzzles.sponsors import TypedSponsor
from puzzles.workbench import saving
from puzzles.workbench.bench import Workbench
from puzzles.workbench.following import refill, upload_now
from puzzles.workbench.sponsoring import sponsor_puzzle
from puzzles.workbench.theme_updates import outdated_days, update_days
from tests.faults.mishaps import standby_steps_in
from tests.faults.test_standby import at
from tests.logos import SPONSOR, TYPED
from tests.pipeline.test_occasion_files import imported
from tests.pipeline.test_sponsored_themes import theme_file
from tests.sites import bucket_files, day, decide, key, published, slot_at

pytestmark = pytest.mark.usefixtures("remembering")
URL = "https://bugle.example/"


def sponsored(site, slot_key, typed=TYPED, note=""):
    return sponsor_puzzle(Workbench(site, slot_key), typed, site.actor("editor"), note)[0]


def sponsor_of(site, slot_key):
    return Workbench(site, slot_key).current.sponsor


def saved(site, slot_key, change, **more):
    return saving.save(Workbench(site, slot_key), change, site.actor("editor"), **more)


def test_it_outlasts_a_re_roll_a_rejection_edits_and_corrections_and_goes_with_a_withdrawal(new_site):
    run_nightly(site := new_site())
    decide(site, review.approve, key(1))
    board = Workbench(site, key(1)).current.puzzle
    assert (sponsored(site, key(1)).state, Workbench(site, key(1)).current.puzzle) == ("approved", board)

    saving.reroll(Workbench(site, key(1)), site.actor("editor"))
    decide(site, review.reject, key(1))
    refill(site, [key(1)])
    saved(site, key(1), next(Workbench(site, key(1)).alternatives()))
    saved(site, key(1), Change(restore=1))
    site.clock.advance(days=1)
    run_release(site)
    saved(site, key(1), Change(clue="Another clue"), note="A better clue")
    assert upload_now(site, key(1)) is None

    logo = f"en/{day(1)}/strands/sponsor.png"
    assert (published(site, key(1))["sponsor"], site.bucket.get(logo)) == (SPONSOR.model_dump(), SPONSOR.png)
    assert "sponsor" not in published(site, key(0))
    decide(site, review.withdraw, key(1))
    assert (upload_now(site, key(1)), site.bucket.get(logo)) == (None, None)


def test_a_published_puzzle_gains_and_loses_one_by_a_correction(new_site):
    run_nightly(site := new_site(games="hex"))
    today, logo = key(0, "hex"), f"en/{day(0)}/hex/sponsor.png"
    with pytest.raises(InputError, match="needs a note"):
        sponsored(site, today)
    sponsored(site, today, note="Now with a sponsor")
    upload_now(site, today)
    assert (published(site, today)["sponsor"]["name"], site.bucket.get(logo)) == (SPONSOR.name, SPONSOR.png)
    with pytest.raises(InputError, match="already"):
        sponsored(site, today, note="Again")
    sponsored(site, today, TypedSponsor("-"), note="No longer")
    upload_now(site, today)
    assert ("sponsor" in published(site, today), site.bucket.get(logo)) == (False, None)


def test_it_is_neither_lent_nor_moved_and_a_day_that_borrows_keeps_its_own(new_site):
    run_nightly(new_site(games="hex", days_ahead=3))
    site = new_site(games="hex", review="required", days_ahead=3)
    days = [key(offset, "hex") for offset in range(4)]
    for each in days[2:]:
        decide(site, review.approve, each)
    sponsored(site, days[1], TypedSponsor("Buzz"))
    sponsored(site, days[3])
    for source, target in days[2:], days[:1:-1]:
        seen = {each: slot_at(site, each).revision for each in (source, target)}
        with pytest.raises(InputError, match="is sponsored by Fizz"):
            saving.relocate(site, seen, site.actor("editor"), swap=True)
    spare = Workbench(site, days[2]).current.puzzle

    site.clock.advance(days=1)
    run_release(site)
    out = published(site, days[1])
    assert (out["puzzle"], out["sponsor"]) == (spare, {"name": "Buzz"})
    assert (sponsor_of(site, days[2]), sponsor_of(site, days[3])) == (None, SPONSOR)


def test_a_day_far_ahead_gets_a_draft_to_carry_it(new_site):
    site = new_site(games="hex")
    assert (sponsored(site, key(90, "hex")).state, sponsor_of(site, key(90, "hex"))) == ("draft", SPONSOR)
    with pytest.raises(InputError, match="is past"):
        sponsored(site, key(-9, "hex"))


def test_a_themes_sponsor_comes_from_a_file_and_reaches_its_days_unless_taken_off(new_site, tmp_path):
    site, columns = new_site(), "sponsor,sponsor link,sponsor logo,pin only"
    theme = imported(site, theme_file(columns, f'{SPONSOR.name},{SPONSOR.url},"{SPONSOR.logo}",yes'))
    with site.store.reading() as session:
        assert imported(new_site(tmp_path / "other"), export_themes(session, "en")) == theme
    for offset in 1, 2:
        saved(site, key(offset), saving.pinning(Workbench(site, key(offset)), "fair"))
    assert sponsor_of(site, key(1)) == theme.sponsor == SPONSOR

    sponsored(site, key(2), TypedSponsor("-"))
    saving.reroll(Workbench(site, key(2)), site.actor("editor"))
    imported(site, theme_file("sponsor", "Buzz"))
    [old] = outdated_days(site, site.newsroom("en"))
    assert (old.slot.key, old.sponsor.endswith("became Buzz")) == (key(1), True)
    assert dict(update_days(site, {key(1): old.slot.revision}, site.actor("editor"))) == {key(1): None}
    assert (sponsor_of(site, key(1)).name, sponsor_of(site, key(2))) == ("Buzz", None)


def test_an_import_gives_one_or_leaves_the_days_own(new_site):
    site = new_site(games="boggle")

    def taken(text):
        preview = preview_puzzles(site, Source(text.encode(), "ours", "en"), Wishes(replace=True))
        preview.save(site, site.actor("editor"))
        return preview.summary, sponsor_of(site, key(1, "boggle"))

    grid = f"Date: {day(1)}\nGrid:\nS E R S\nP A T G\nL I N E\nS E R S\n"
    _, typed = taken(f"Sponsor: Buzz\nSponsor link: https://buzz.example/a\n{grid}")
    assert typed.model_dump() == {"name": "Buzz", "url": "https://buzz.example/a"}
    assert taken(grid.replace("T G", "T D")) == ("0 new, 1 changed, 0 unchanged", typed)
    document = {"game": "boggle", "date": str(day(1)), "puzzle": {"grid": ["SERS", "PATD", "LINE", "SERS"]}}
    whole = json.dumps(document | {"sponsor": SPONSOR.model_dump()})
    assert taken(whole) == ("0 new, 1 changed, 0 unchanged", SPONSOR)
    assert taken(whole) == ("0 new, 0 changed, 1 unchanged", SPONSOR)
    with pytest.raises(InputError, match="https address"):
        taken(json.dumps(document | {"sponsor": {"name": "Buzz", "url": "http://buzz.example"}}))


def pictures(site):
    """Those that the site holds, and those that its feed shows."""
    files = bucket_files(site)
    in_feed = re.findall(rf'<media:thumbnail url="{URL}([^"]+)"', files["en/feed.xml"].decode())
    return sorted(name for name in files if name.endswith("/board.png")), sorted(in_feed)


def test_pictures_keep_the_embargo_come_from_the_standby_and_follow_later_changes(new_site, tmp_path):
    run_nightly(site := new_site(site={"url": URL}, standby_url=str(tmp_path / "standby")))
    first, second = (f"en/{day(offset)}/strands/board.png" for offset in (0, 1))
    sponsored(site, key(1))
    assert refresh_standby(site) is None
    assert pictures(site) == ([first], [first])
    assert not any(b"Fizz" in body or "sponsor" in name for name, body in bucket_files(site).items())

    standby_steps_in(at(site, 1))
    put_out = bucket_files(site)
    assert pictures(site) == ([first, second], [first, second])
    assert put_out[f"en/{day(1)}/strands/sponsor.png"] == SPONSOR.png
    assert b"Sponsored by Fizz" in put_out["en/feed.xml"]
    run_release(site)
    assert (sponsor_of(site, key(1)), site.bucket.get(second), verify(site)) == (SPONSOR, put_out[second], [])

    saved(site, key(1), next(Workbench(site, key(1)).alternatives()), note="Another board")
    decide(site, review.withdraw, key(0))
    upload_now(site, key(1))
    assert (pictures(site), site.bucket.get(second) != put_out[second]) == (
        ([second], [f"{second}?r=3"]),
        True,
    )
    clue = published(site, key(1))["puzzle"]["theme"]
    assert f"<summary>{escape(clue)} · " in site.bucket.get("en/feed.xml").decode()


def test_a_feed_names_no_picture_of_a_day_from_before_the_site_had_an_address(new_site):
    run_nightly(new_site())
    run_release(at(site := new_site(site={"url": URL}), 1))
    assert pictures(site) == ([f"en/{day(1)}/strands/board.png"],) * 2


def test_a_dump_has_it_and_a_later_one_is_taken_from_the_site(new_site, tmp_path, monkeypatch):
    public, dump = str(tmp_path / "public"), tmp_path / "dump.jsonl"
    run_nightly(site := new_site(games="hex", publish_url=public))
    sponsored(site, key(2, "hex"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLES_HOME", str(tmp_path / "home"))
    assert run(["dump", str(dump)]) == 0
    sponsored(site, key(1, "hex"), TYPED._replace(name="Buzz"))
    run_release(at(site, 1))

    monkeypatch.setenv("PUZZLES_HOME", str(tmp_path / "new"))
    assert run(["restore", str(dump)]) == 0
    run_release(at(restored := new_site(tmp_path / "new", games="hex", publish_url=public), 2))
    for offset, name in (1, "Buzz"), (2, SPONSOR.name):
        slot_key, expected = key(offset, "hex"), SPONSOR.model_copy(update={"name": name})
        assert (sponsor_of(restored, slot_key), published(restored, slot_key)["sponsor"]) == (
            expected,
            expected.model_dump(),
        )


def test_a_sponsor_that_was_removed_returns_with_neither_a_rejection_nor_an_earlier_board(new_site):
    imported(site := new_site(), theme_file("sponsor,pin only", "Buzz,yes"))
    saved(site, key(1), saving.pinning(Workbench(site, key(1)), "fair"))
    sponsored(site, key(1))
    sponsored(site, key(1), TypedSponsor("-"))
    for revision in 1, 2:
        saved(site, key(1), Change(restore=revision))
        assert sponsor_of(site, key(1)) is None
    decide(site, review.reject, key(1))
    refill(site, [key(1)])
    slot = slot_at(site, key(1))
    assert (slot.state, slot.theme_id, sponsor_of(site, key(1))) == ("draft", "fair", None)
