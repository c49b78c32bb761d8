"""The editors' work, mixed with what may befall the host."""

from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from puzzles.editor.wording import slot_url
from puzzles.errors import InputError
from puzzles.monitoring.verify import verify
from puzzles.pipeline.early_days import take_back
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import RunFailedError, Summary
from tests.faults.mishaps import dumped, restore, standby_steps_in
from tests.sites import open_site
from tests.stateful.editors import DONE, PICK, Editors
from tests.stateful.site_state import run_machine

MISHAPS = {"standby", "restore", "folder away", "clock refused", "taken back"}
bucket_works = precondition(lambda self: not self.bucket.down)


class UnluckyHost(Editors):
    def more_settings(self, folder):
        return {"publish_url": str(folder / "share"), "standby_url": str(folder / "standby")}

    def assert_stays(self, seen):
        assert self.on_site().items() >= seen.items(), "a puzzle changed under its players"
        assert verify(self.site) == []

    @bucket_works
    @rule()
    def sleep_through_midnight(self):
        """The invariants then judge what the standby put out as they would a release."""
        self.standby_dates = [self.today] if standby_steps_in(self.site) else []  # it runs every minute
        self.site.clock.advance(days=1)
        self.sign_in()
        DONE["standby"] += len(standby_steps_in(self.site))
        seen = self.on_site()
        for key, puzzle in self.approved.items():
            if key.date == self.today and not self.bans_in(key, puzzle):
                assert key in seen, f"{key} is approved, and the standby did not have it"
        self.release(run_release)
        self.assert_stays(seen)

    @bucket_works
    @rule(pick=PICK)
    def restore_yesterdays_dump(self, pick):
        old, backup = self.site, dumped(self.site)
        self.pass_a_day(nightly=False)
        self.players_get_what_was_decided()
        slot, newest = self.slot(pick, lambda slot: slot.live)
        if slot and self.post(slot_url(slot, "withdraw"), {"revision": newest.number}):
            self.withdrawn.add(slot.key)
            self.approved.pop(slot.key, None)
        seen, folder = self.on_site(), Path(mkdtemp(dir=self.folder))
        same = {"review": self.review, "games": self.games, "days_ahead": 3} | self.more_settings(self.folder)
        site = open_site(folder / "home", database_url=self.new_database(folder), **same)
        site.clock.now = old.clock.now
        restore(site, backup)
        self.use(site)
        self.undoable, self.tab = [], None
        self.release(run_nightly)
        self.assert_stays(seen)
        with pytest.raises(InputError, match="taken over"):
            run_release(old)
        DONE["restore"] += 1

    @bucket_works
    @precondition(lambda self: self.shown)
    @rule()
    def unmount_the_site_over_midnight(self):
        away = (self.folder / "share").rename(self.folder / "away")
        self.site.clock.advance(days=1)
        self.sign_in()
        with pytest.raises(RunFailedError, match="missing or empty"):
            run_release(self.site)
        away.rename(self.folder / "share")
        self.release(run_release)
        self.assert_stays(self.shown)
        DONE["folder away"] += 1

    @rule(days=st.sampled_from([62, 365]))
    def run_with_a_clock_far_ahead(self, days):
        self.site.clock.advance(days=days)
        with pytest.raises(RunFailedError, match="clock"):
            run_release(self.site)
        self.site.clock.advance(days=-days)
        DONE["clock refused"] += 1

    @bucket_works
    @precondition(lambda self: self.review == "optional" and not self.banned)
    @rule()
    def release_early_and_take_it_back(self):
        self.release(run_nightly)
        self.site.clock.advance(days=2)
        run_release(self.site)
        self.site.clock.advance(days=-2)
        DONE["taken back"] += take_back(self.site, Summary("take-back"), self.site.actor("operator"))
        self.release(run_release)
        self.assert_stays(self.shown)


def test_the_site_is_never_wrong_whatever_happens_to_the_host(new_database):
    DONE.clear()
    run_machine(UnluckyHost, new_database, examples=2, steps=15)
    assert MISHAPS & set(+DONE)


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
@pytest.mark.parametrize("review", ["optional", "required"])
def test_each_mishap_after_an_editors_decision(new_database, review):
    """A short random run leaves most rules out, so this one takes them in turn."""
    DONE.clear()
    host = UnluckyHost(new_database)
    steps = [
        lambda: host.open_the_site(review=review, games=("strands", "wordsearch")),
        host.approve_a_sheet,
        lambda: host.reject(pick=0),
        lambda: host.move(pick=1, ahead=3, swap=True),
        host.sleep_through_midnight,
        lambda: host.edit(pick=1, which=0, clue="", word="quokka", approve=True),
        lambda: host.restore_yesterdays_dump(pick=0),
        host.unmount_the_site_over_midnight,
        lambda: host.run_with_a_clock_far_ahead(days=365),
        *([host.release_early_and_take_it_back] if review == "optional" else []),
        host.sleep_through_midnight,
    ]
    with host.opened, pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.stateful.site_state.note", print)
        for step in steps:
            step()
            host.players_get_what_was_decided()
            host.the_database_holds_what_was_decided()
    assert MISHAPS - set(+DONE) <= ({"taken back"} if review == "required" else set())


@pytest.mark.soak
def test_it_stays_so_through_long_runs(new_database):
    DONE.clear()
    run_machine(UnluckyHost, new_database, examples=40, steps=50)
    assert MISHAPS - set(+DONE) == set()
