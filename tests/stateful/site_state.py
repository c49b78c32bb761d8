"""A site with its desk, what its editors have been told, and what must hold after every step.

`SiteState` has no editors' rules. `Editors`, in `editors.py`, adds them, and a subclass may add more:
it acts through `post`, `release` and `self.site`, and keeps the record below true to what it was told.
"""

import datetime as dt
import json
import re
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, run_state_machine_as_test

from puzzles.accounts.sign_in import new_token
from puzzles.editor.app import create_app
from puzzles.editor.request import SIGN_IN_COOKIE, csrf_token
from puzzles.editorial.sightings import sightings
from puzzles.errors import OutageError
from puzzles.games.registry import load_game
from puzzles.pipeline.runs import run_nightly
from puzzles.pipeline.summary import RunFailedError
from puzzles.store.slots import NEWEST, with_revision
from puzzles.store.tables import Account, SlotKey
from tests.sites import open_site

GAMES = [("strands", "boggle"), ("wordsearch", "lexagons"), ("strands", "wordsearch")]
DOCUMENT = re.compile(r"v1/en/(\d{4}-\d\d-\d\d)/(\w+)\.json")
WRITES = ("put", "delete", "copy", "remove")


class FailingBucket:
    """The real bucket, which refuses every write while it is `down`."""

    def __init__(self, bucket):
        self.real, self.down = bucket, False

    def __getattr__(self, name):
        def refuse(*_, **__):
            raise OutageError("the bucket is down")

        return refuse if self.down and name.startswith(WRITES) else getattr(self.real, name)


class SiteState(RuleBasedStateMachine):
    def __init__(self, new_database):
        super().__init__()
        self.opened, self.new_database = ExitStack(), new_database
        self.approved = {}
        """By slot: the puzzle that an editor saw and approved, or published as a correction."""
        self.kept_back = defaultdict(list)
        """By slot: the puzzles that were rejected, or said to wait for an approval."""
        self.withdrawn = set()
        self.standby_dates = []
        """An earlier day for which the standby has borrowed while the pipeline slept."""
        self.pinned = {}
        """By slot: the theme's id."""
        self.banned = {}
        """By folded word: the ban's last day."""
        self.shown = {}
        """By slot: the document that players had after the last step."""

    def more_settings(self, folder):
        return {}

    @initialize(review=st.sampled_from(["required", "optional"]), games=st.sampled_from(GAMES))
    def open_the_site(self, review, games):
        self.review, self.games = review, games
        self.folder = Path(self.opened.enter_context(tempfile.TemporaryDirectory()))
        given = {
            "review": review,
            "games": games,
            "days_ahead": 3,
            "database_url": self.new_database(self.folder),
        }
        self.use(open_site(self.folder / "home", **given | self.more_settings(self.folder)))
        self.release(run_nightly)

    def use(self, site):
        """Make this the site, with a desk of its own and an editor who is signed in."""
        self.site = self.opened.enter_context(site)
        self.bucket = site.bucket = FailingBucket(site.bucket)
        self.client = self.opened.enter_context(TestClient(create_app(site), follow_redirects=False))
        self.sign_in()

    def sign_in(self):
        with self.site.store.writing() as session:
            session.merge(Account(login="ed", name="ed", password_hash="", role="editor", languages="en"))
            token = new_token(session, "ed", self.site.clock())
        self.client.cookies[SIGN_IN_COOKIE] = token
        self.client.headers.update({"X-CSRF-Token": csrf_token(token), "X-Desk": "1"})

    def teardown(self):
        self.opened.close()

    @property
    def today(self):
        return self.site.today("en")

    def stored(self):
        """By key: each slot that has a revision, with its newest."""
        with self.site.store.reading() as session:
            return {slot.key: (slot, revision) for slot, revision in with_revision(session, NEWEST)}

    def on_site(self):
        names = (DOCUMENT.fullmatch(name) for name, _ in self.bucket.real.listing())
        return {
            SlotKey(dt.date.fromisoformat(name[1]), "en", name[2]): json.loads(self.bucket.real.get(name[0]))
            for name in names
            if name
        }

    def post(self, url, fields=()):
        """The desk's answer, or None if it refused, which must then have changed nothing."""
        before = self._standing()
        response = self.client.post(url, data=dict(fields))
        answer = response.json()
        told = answer.get("error") or answer["message"]
        note(f"{url} {dict(fields)}: {response.status_code} {told}")
        assert not re.search(r"\b[a-z]+ en \d{4}-", told, re.IGNORECASE), "a message names a slot by its ids"
        if response.is_success:
            return answer
        assert response.status_code in (400, 409)
        assert self._standing() == before, "a refusal changed something"
        return None

    def release(self, run):
        """Run `run_release` or `run_nightly`. Unless the bucket is down, all that is decided is then out."""
        try:
            summary = run(self.site)
        except RunFailedError as failure:
            summary = failure.summary
        note(f"{summary.headline()} {summary.notices} {summary.problems()}")
        assert self.bucket.down or not (summary.outage or summary.failures or summary.broken)
        self.follow_the_pipeline()
        if not self.bucket.down:
            out = self.on_site()
            assert not self.withdrawn & out.keys(), "a withdrawn puzzle is still up"
            for key, puzzle in self.approved.items():
                if key.date <= self.today and not self.bans_in(key, puzzle):
                    assert out.get(key, {}).get("puzzle") == puzzle, f"{key} is approved and due, and not out"
            for key in (SlotKey(self.today, "en", game) for game in self.games):
                assert key in out or key in self.withdrawn or key in summary.gaps, f"nobody is told of {key}"
        return summary

    def bans_in(self, key, puzzle, note=None):
        """By the game's own search, and by plain reading of every text that players are sent."""
        banned = frozenset(word for word, last in self.banned.items() if last >= key.date)
        parsed = load_game(key.series).puzzle_model.model_validate(puzzle)
        texts = [note or "", puzzle.get("theme") or "", *listed(key, puzzle)]
        texts += [entry["display"] for entry in puzzle.get("words", ())]
        read = banned.intersection(re.findall(r"[A-Z]+", " ".join(texts).upper()))
        return read | {seen.word for seen in sightings(key.series, parsed, "en", banned)}

    def follow_the_pipeline(self):
        """An approval may be lost only to a ban or to a day that borrows, and a pin only to a ban."""
        stored = self.stored()
        for key, puzzle in list(self.approved.items()):
            slot, revision = stored[key]
            if slot.state in ("approved", "published") and revision.puzzle == puzzle:
                continue
            days = (key._replace(date=date) for date in {self.today, *self.standby_dates})
            if borrower := next(
                (d for d in days if d != key and d in stored and stored[d][1].puzzle == puzzle), None
            ):
                assert key not in self.pinned, f"{key} was pinned, and has been lent"
                self.approved[borrower] = puzzle
                self.pinned.pop(borrower, None)
            else:
                assert self.bans_in(key, puzzle), f"{key} has lost its approval for no reason"
            del self.approved[key]
        for key, theme_id in list(self.pinned.items()):
            if not stored[key][0].pinned and key.date <= self.today:
                theme = self.site.newsroom("en").themes[theme_id]
                lent_to = self.approved.get(key) == stored[key][1].puzzle
                words = re.findall(
                    r"[A-Z]+", " ".join([theme.clue, *dict(theme.spangrams + theme.words).values()]).upper()
                )
                assert lent_to or self.banned.keys() & {*words, *dict(theme.spangrams + theme.words)}, (
                    f"{key} has lost its pin"
                )
                del self.pinned[key]

    @invariant()
    def the_database_holds_what_was_decided(self):
        self.follow_the_pipeline()
        for key, (slot, revision) in self.stored().items():
            if slot.state == "approved":
                assert self.approved.get(key) == revision.puzzle, f"{key} is approved unseen"
            assert (slot.state == "withdrawn") == (key in self.withdrawn), key
            if slot.published_at is None:
                assert (slot.theme_id if slot.pinned else None) == self.pinned.get(key), f"the pin of {key}"

    @invariant()
    def players_get_what_was_decided(self):
        out = self.on_site()
        assert self.shown.keys() - out.keys() <= self.withdrawn, "a puzzle has left the site unasked"
        for key, document in out.items():
            assert key.date <= self.today, f"{key} is out early"
            if document != self.shown.get(key):
                self.check_newly_out(key, document)
        self.shown = out

    def check_newly_out(self, key, document):
        puzzle = document["puzzle"]
        assert key not in self.withdrawn, f"{key} went out, though withdrawn"
        assert not self.bans_in(key, puzzle, document.get("note")), f"{key} went out with a banned word"
        if key in self.approved:
            assert puzzle == self.approved[key], f"{key} is not the puzzle that was approved"
        else:
            assert self.review == "optional", f"{key} went out unapproved"
            assert key not in self.shown, f"{key} changed under its players"
            assert puzzle not in self.kept_back[key], f"{key} went out, though it was kept back"

    def _standing(self):
        slots = {key: (slot.revision, slot.state, slot.pinned) for key, (slot, _) in self.stored().items()}
        return slots, [(rule.word, rule.kind, rule.until) for rule in self.site.newsroom("en").rules]


def listed(key, puzzle):
    """Every word that counts for a player, the required ones first."""
    if key.series == "lexagons":
        levels = load_game(key.series).puzzle_model.model_validate(puzzle).levels()
        return sorted({word for _, _, level in levels for word in level.wins})
    entries = sorted(puzzle["words"], key=lambda entry: not entry.get("required", True))
    spangram = [puzzle["spangram"]["word"]] if "spangram" in puzzle else []
    return [*(entry["word"] for entry in entries), *spangram, *puzzle.get("bonus", ())]


def run_machine(machine, new_database, examples, steps):
    """Seeded by the suite's profile. A failure is not shrunk, since each try takes seconds."""
    chosen = settings(
        max_examples=examples,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: machine(new_database), settings=chosen)
