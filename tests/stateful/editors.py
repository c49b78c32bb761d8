"""All that editors do, through the desk's own pages and routes. Each rule checks what it was told."""

import datetime as dt
import re
from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from puzzles.editor.wording import seen_name, slot_url
from puzzles.editorial.changes import Change
from puzzles.editorial.themes import Writing, version_of
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.workbench.bench import fingerprint
from tests.editor.forms import Page
from tests.stateful.site_state import SiteState, listed

PICK = st.integers(0, 59)
CLUES = st.sampled_from(["After the storm", "Odd ones out", "Burning questions", "This is shit", ""])
NEW_WORDS = st.sampled_from(["quokka", "storm drain", "jackalope"])
WAITING = ("draft", "approved")
THEMED = ("strands", "wordsearch")
DONE = Counter()
"""What succeeded, over all runs, so that a test can tell that its runs were not all refusals."""


def choose(options, pick):
    return options[pick % len(options)] if options else None


def required(revision):
    return {answer["word"] for answer in revision.evidence["required"]}


class Editors(SiteState):
    def __init__(self, new_database):
        super().__init__(new_database)
        self.undoable, self.tab, self.bonus = [], None, set()

    def slot(self, pick, wanted=lambda slot: slot.state in WAITING):
        """A slot and its newest revision, from yesterday on."""
        recent = (row for key, row in self.stored().items() if (self.today - key.date).days <= 1)
        return choose([row for row in recent if wanted(row[0])], pick) or (None, None)

    def page(self, address):
        return Page(self.client.get(address))

    def decide(self, name, url, fields, *keys):
        """Post, and remember how to go back to what was known of these slots."""
        stored = self.stored()
        known = {
            key: (
                stored[key][1].puzzle if key in stored and stored[key][0].state in WAITING else None,
                self.approved.get(key),
                self.pinned.get(key),
                key in self.withdrawn,
            )
            for key in keys
        }
        if answer := self.post(url, fields):
            DONE[name] += 1
            if answer["undo"]:
                self.undoable.append((answer["undo"], known))
        return answer

    def told_of_approval(self, key, puzzle, answer):
        self.approved[key] = puzzle
        is_out = self.on_site().get(key, {}).get("puzzle") == puzzle
        assert ("on the site now" in answer["message"]) == is_out
        assert is_out == (key.date <= self.today and not self.bucket.down)
        assert answer["warned"] or is_out or key.date > self.today

    def told_of_draft(self, key, answer):
        """The slot has a new revision, which is returned."""
        slot, revision = self.stored()[key]
        self.approved.pop(key, None)
        self.withdrawn.discard(key)
        assert not self.bans_in(key, revision.puzzle)
        self.kept_back[key] = [puzzle for puzzle in self.kept_back[key] if puzzle != revision.puzzle]
        if "only when it is approved" in answer["message"]:
            self.kept_back[key].append(revision.puzzle)
        if "no longer pinned" in answer["message"]:
            assert not slot.pinned
            del self.pinned[key]
        return revision

    @rule(pick=PICK)
    def approve(self, pick):
        slot, seen = self.slot(pick, lambda slot: slot.state == "draft")
        if slot:
            answer = self.decide("approve", slot_url(slot, "approve"), {"revision": seen.number}, slot.key)
            assert bool(answer) != bool(self.bans_in(slot.key, seen.puzzle))
            if answer:
                self.told_of_approval(slot.key, seen.puzzle, answer)

    @rule()
    def approve_a_sheet(self):
        stored = self.stored()
        names = re.findall(r'name="slot" value="([^"]+)" checked', self.client.get("/queue/sheet").text)[:4]
        seen = {key: row[1].puzzle for key, row in stored.items() if seen_name(key, row[0].revision) in names}
        if names:
            answer = self.post("/queue/approve", {"slot": names})
            assert answer["message"].startswith(f"Approved {len(seen)} puzzle")
            self.approved |= seen
            assert answer["warned"] or all(key in self.on_site() for key in seen if key.date <= self.today)

    @rule(pick=PICK)
    def reject(self, pick):
        slot, seen = self.slot(pick)
        fields = slot and {"revision": seen.number, "reason": "No"}
        if slot and (answer := self.decide("reject", slot_url(slot, "reject"), fields, slot.key)):
            self.kept_back[slot.key].append(seen.puzzle)
            assert "Here is a fresh draft" in answer["message"]
            fresh = self.told_of_draft(slot.key, answer)
            assert fresh.puzzle != seen.puzzle
            assert not required(fresh) & self.bonus
            assert slot.key in self.pinned or fresh.difficulty == self.days_difficulty(slot.key)

    @rule(pick=PICK)
    def reroll(self, pick):
        slot, seen = self.slot(pick)
        if slot and (
            answer := self.decide("re-roll", slot_url(slot, "reroll"), {"revision": seen.number}, slot.key)
        ):
            fresh = self.told_of_draft(slot.key, answer)
            assert fresh.puzzle != seen.puzzle
            assert not set(seen.inputs.get("dropped", ())) & set(listed(slot.key, fresh.puzzle))
            assert not required(fresh) & self.bonus - dict(fresh.inputs.get("added", ())).keys()
            clue_is_banned = self.banned.keys() & set(
                re.findall(r"\w+", (seen.puzzle.get("theme") or "").upper())
            )
            is_renewed = (
                seen.theme and seen.theme != fresh.theme and seen.puzzle["theme"] == seen.theme["clue"]
            )
            if seen.theme and not (clue_is_banned or is_renewed or "another theme" in answer["message"]):
                assert fresh.puzzle["theme"] == seen.puzzle["theme"]

    def tried(self, slot, seen, pick, clue, word):
        """The workbench's address after one step, with the word that it dropped. None if it was refused."""
        fields, dropped = {"revision": seen.number}, choose(listed(slot.key, seen.puzzle)[:12], pick)
        step = "edit/words", {"out": dropped}
        if slot.game in THEMED and pick % 3 == 1:
            step, dropped = ("edit/clue", {"clue": clue}), None
        elif slot.game in THEMED and pick % 3 == 2:
            step = "edit/words", {"out": dropped, "word": word}
        elif slot.game == "lexagons" and pick % 2:
            step, dropped = ("edit/level", {"part": "regular-2"}), None
        answer = self.post(slot_url(slot, step[0]), fields | step[1])
        assert not (answer and "shit" in step[1].get("clue", ""))
        return answer and (answer["location"], dropped)

    def save(self, name, key, address, approve=False, note="A correction"):
        """Press the button on a workbench's page. Returns the revision, which must be the board shown."""
        action, fields = self.page(address).form("/save")
        is_correction = key in self.stored() and self.stored()[key][0].published_at
        more = {"note": note} if is_correction else {"approve": approve}
        if not (answer := self.decide(name, action, fields | more, key)):
            return None
        revision = self.told_of_draft(key, answer)
        assert [fingerprint(revision.content())] == fields["mark"]
        if is_correction:
            self.approved[key] = revision.puzzle
            out = self.on_site().get(key, {})
            assert answer["warned"] == self.bucket.down
            assert answer["warned"] or (out["puzzle"], out["note"]) == (revision.puzzle, note)
        elif approve:
            self.told_of_approval(key, revision.puzzle, answer)
        return revision

    @rule(pick=PICK, which=PICK, clue=CLUES, word=NEW_WORDS, approve=st.booleans())
    def edit(self, pick, which, clue, word, approve):
        self.change("edit", *self.slot(pick), which, clue, word, approve)

    @rule(pick=PICK, which=PICK, clue=CLUES, word=NEW_WORDS)
    def correct(self, pick, which, clue, word):
        self.change("correct", *self.slot(pick, lambda slot: slot.live), which, clue, word, True)

    def change(self, name, slot, seen, which, clue, word, approve):
        if slot and (tried := self.tried(slot, seen, which, clue, word)):
            address, dropped = tried
            if revision := self.save(name, slot.key, address, approve):
                assert dropped not in listed(slot.key, revision.puzzle)

    @rule(pick=PICK, which=PICK, clue=CLUES, word=NEW_WORDS)
    def leave_a_tab_open(self, pick, which, clue, word):
        slot, seen = self.slot(pick)
        if slot and (tried := self.tried(slot, seen, which, clue, word)):
            self.tab = slot.key, tried[0], seen
            self.change("edit", slot, seen, which + 3, clue, word, approve=True)

    @precondition(lambda self: self.tab)
    @rule()
    def come_back_to_the_tab(self):
        (key, address, began), self.tab = self.tab, None
        slot, newest = self.stored()[key]
        if newest.number != began.number:
            assert not self.save("stale", key, address, approve=True)
            address = self.page(address).link("Carry my changes over")
        if address and slot.state in WAITING and (revision := self.save("carry", key, address, approve=True)):
            assert not set(newest.inputs.get("dropped", ())) & set(listed(key, revision.puzzle))
            assert revision.theme == newest.theme

    @rule(pick=PICK, back=PICK)
    def roll_back(self, pick, back):
        slot, seen = self.slot(pick, lambda slot: slot.revision > 1 or slot.state == "withdrawn")
        if slot:
            change = Change(restore=seen.number - back % min(seen.number, 3))
            address = slot_url(slot, "edit", revision=seen.number, change=change)
            if self.client.get(address).is_success:
                self.save("roll back", slot.key, address, note="Back as it was")

    @rule(pick=PICK, which=PICK, approve=st.booleans())
    def pin(self, pick, which, approve):
        slot, _ = self.slot(pick, lambda slot: slot.game in THEMED and slot.state in WAITING)
        theme = choose(sorted(self.site.newsroom("en").themes)[:4], which)
        answer = slot and self.post(
            "/themes/en/pin", {"theme": theme, "game": slot.game, "date": str(slot.date)}
        )
        if answer and (revision := self.save("pin", slot.key, answer["location"], approve)):
            self.pinned[slot.key] = theme
            assert revision.theme["id"] == theme

    @rule(pick=PICK, clue=CLUES, update=st.booleans())
    def rewrite_a_theme(self, pick, clue, update):
        slot, seen = self.slot(pick, lambda slot: slot.theme_id and slot.state in WAITING)
        if not slot:
            return
        theme = self.site.newsroom("en").themes[slot.theme_id]
        fields = Writing.of(theme).model_dump() | {
            "clue": clue,
            "theme": theme.id,
            "version": version_of(theme),
        }
        if not (answer := self.post("/themes/en/save", fields)):
            return
        is_old = seen.puzzle["theme"] == seen.theme["clue"] != clue
        assert not is_old or "old version" in answer["message"]
        before, form = self.stored(), self.page(answer["location"]).form("/update")
        if update and form and (answer := self.decide("update", *form)):
            changed = [key for key, row in self.stored().items() if row[1].number != before[key][1].number]
            assert answer["message"].startswith(f"Updated {len(changed)} puzzle")
            assert all(self.told_of_draft(key, answer).theme["clue"] == clue for key in changed)

    @rule(pick=PICK, ahead=st.integers(1, 5), swap=st.booleans())
    def move(self, pick, ahead, swap):
        slot, seen = self.slot(pick, lambda slot: slot.state in WAITING and slot.date > self.today)
        if not slot:
            return
        here, there = slot.key, slot.key._replace(date=self.today + dt.timedelta(ahead))
        other, theirs = self.stored().get(there, (None, None))
        to = [seen_name(there, other.revision if other else 0)]
        form = self.page(slot_url(slot, "move")).form("/move", to=to, swap=["True"] if swap else None)
        if not (form and (answer := self.decide("move", *form, here, there))):
            return
        assert swap or there not in self.approved or "approved puzzle" in answer["message"]
        for record in self.approved, self.pinned:
            going, coming = record.pop(here, None), record.pop(there, None)
            record |= {key: value for key, value in ((there, going), (here, swap and coming)) if value}
        self.withdrawn.discard(there)
        self.kept_back[there].clear()
        self.kept_back[here].clear()
        stored = self.stored()
        assert stored[there][1].puzzle == seen.puzzle
        assert not self.bans_in(there, seen.puzzle)
        if swap:
            assert stored[here][1].puzzle == theirs.puzzle
        else:
            assert (stored[here][0].state, stored[here][1].difficulty) == (
                "draft",
                self.days_difficulty(here),
            )

    @rule(pick=PICK)
    def withdraw(self, pick):
        slot, seen = self.slot(pick, lambda slot: slot.state != "withdrawn")
        if slot and (
            answer := self.decide("withdraw", slot_url(slot, "withdraw"), {"revision": seen.number})
        ):
            self.withdrawn.add(slot.key)
            self.approved.pop(slot.key, None)
            assert answer["warned"] or slot.key not in self.on_site()

    @precondition(lambda self: self.undoable)
    @rule()
    def undo(self):
        request, known = self.undoable.pop()
        if not (answer := self.post(request["url"], request["fields"])):
            return
        DONE["undo"] += 1
        for key, (puzzle, approved, pinned, withdrawn) in known.items():
            if request["url"] == "/undo":
                self.pinned.pop(key, None)
                self.pinned |= {key: pinned} if pinned else {}
            self.approved.pop(key, None)
            if withdrawn:
                self.withdrawn.add(key)
            elif puzzle and request["url"] == "/undo":
                assert self.told_of_draft(key, answer).puzzle == puzzle
            if approved:
                self.approved[key] = approved

    @rule(pick=PICK, which=PICK, days=st.sampled_from([None, 0, 1]), replace=st.booleans())
    def ban(self, pick, which, days, replace):
        slot, seen = self.slot(pick, lambda slot: True)
        in_clue = re.findall(r"[A-Za-z]{4,}", seen.puzzle.get("theme") or "")
        word = choose([*listed(slot.key, seen.puzzle)[:4], *in_clue, "storm", "burn"], which).upper()
        last = dt.date.max if days is None else self.today + dt.timedelta(days)
        answer = self.decide(
            "ban", "/bans/en", {"word": word, "forms": True, "until": "" if days is None else str(last)}
        )
        forms = re.findall(r"\b[A-Z]{3,}\b", answer["message"])
        assert word in forms
        self.banned |= {form: max(last, self.banned.get(form, last)) for form in forms}
        assert self.banned == self.bans_stored()
        if replace:
            self.replace_what_is_banned()

    def replace_what_is_banned(self):
        before, form = self.stored(), self.page("/bans/en").form("/replace")
        hits = [k for k, (s, r) in before.items() if s.state in WAITING and self.bans_in(k, r.puzzle)]
        assert sorted(form[1]["slot"] if form else []) == sorted(
            seen_name(k, before[k][1].number) for k in hits
        )
        if form:
            answer = self.decide("replace", *form)
            assert answer["message"].startswith(f"Replaced {len(hits)} puzzle")
            for key in hits:
                self.told_of_draft(key, answer)
                if key in self.pinned and not self.stored()[key][0].pinned:
                    assert "No longer pinned" in answer["message"]
                    del self.pinned[key]

    @precondition(lambda self: self.banned)
    @rule(pick=PICK)
    def lift_a_ban(self, pick):
        form = choose([form for form in self.page("/bans/en").forms if "word" in form[1]], pick)
        lifted, _, _ = self.decide("lift", *form)["message"].partition("Still banned")
        gone = set(re.findall(r"\b[A-Z]{3,}\b", lifted))
        assert self.bans_stored().keys() == self.banned.keys() - gone
        self.banned = self.bans_stored()

    @rule(pick=PICK, which=PICK)
    def make_a_word_bonus(self, pick, which):
        _, seen = self.slot(pick, lambda slot: True)
        word = choose(sorted(required(seen)), which)
        assert self.decide("rule", "/words/en/rule", {"word": word, "standing": "bonus"})
        self.bonus.add(word)

    @rule(nightly=st.booleans())
    def pass_a_day(self, nightly):
        self.site.clock.advance(days=1)
        self.sign_in()
        self.release(run_nightly if nightly else run_release)
        DONE["day"] += 1

    @rule()
    def fail_or_mend_the_bucket(self):
        self.bucket.down = not self.bucket.down
        if not self.bucket.down:
            self.release(run_release)

    def bans_stored(self):
        rules = self.site.newsroom("en").rules
        return {each.word: each.until or dt.date.max for each in rules if each.kind == "banned"}

    def days_difficulty(self, key):
        return self.site.settings.series("en", key.series).difficulty_on(key.date)
