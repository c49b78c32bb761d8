"""Copy the days that are due from the standby to the site.

The CloudFormation stack's function is made from this file and `files.py`, so they need only the
standard library. There is no lock: a puzzle's files are only ever created, never replaced, and the
JSON indexes are merged with those on the site.
"""

import datetime as dt
import hashlib
import json
import secrets
from collections.abc import Collection
from typing import Any, Protocol

from puzzles.buckets.files import MARKER, RECEIPT, File

PLAN = "standby.json"
"""Lists the days and their files. It is written last, so the standby changes in one step."""
WAIT = dt.timedelta(minutes=5)
"""After midnight, for the pipeline to do it."""
STALE = dt.timedelta(days=60)

Json = dict[str, Any]


class Place(Protocol):
    def get(self, key: str) -> bytes | None: ...
    def put(self, file: File) -> None: ...
    def create(self, file: File) -> None: ...
    def delete(self, key: str) -> None: ...


class StandbyError(Exception):
    """The standby cannot be trusted, so the site is left as it is."""


def stored_key(key: str, digest: str) -> str:
    return f"files/{digest}/{key}"


def veiled(name: str) -> str:
    """How the marker names a withdrawal whose day has not come."""
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def is_withdrawn(name: str, withdrawn: Collection[str]) -> bool:
    """`name` is as in `en/2027-01-04/hex`."""
    return name in withdrawn or veiled(name) in withdrawn


def copy_due(standby: Place, site: Place, now: dt.datetime) -> list[str]:
    """Returns the names of the puzzles that it put out."""
    if not (plan := _read(standby, PLAN)):
        raise StandbyError(f"the standby has no {PLAN}: check standby_url, and run `puzzles release` with it")
    due = [day for day in plan["days"] if dt.datetime.fromisoformat(day["opens"]) + WAIT <= now]
    if due and now - dt.datetime.fromisoformat(due[-1]["opens"]) > STALE:
        raise StandbyError(f"the standby ends on {due[-1]['date']}, and the clock says {now:%Y-%m-%d}")
    return [name for day in due for name in _Day(standby, site, plan, day).copy()]


class _Day:
    """One date in one language."""

    def __init__(self, standby: Place, site: Place, plan: Json, day: Json) -> None:
        self.standby, self.site, self.plan, self.day = standby, site, plan, day
        self.language, self.date, self.month = day["language"], day["date"], day["date"][:7]

    def copy(self) -> list[str]:
        marker = self._marker()
        if not (games := self._lacking(marker["withdrawn"])):
            return []
        # Everything is read first, so that a standby that changes meanwhile leaves no half day.
        assets, indexes = self._fetch(self.plan["assets"]), self._fetch(self.day["indexes"])
        puzzles = {game: self._fetch(self.day["puzzles"][game]) for game in games}
        self._leave_receipt()
        for file in assets:
            self.site.create(file)
        entries = {game: entry for game in games if (entry := self._put_puzzle(puzzles[game]))}
        before = None
        while before != marker:  # the pipeline has been at work meanwhile
            before = marker = self._marker()
            gone = [game for game in entries if self._is_gone(game, marker["withdrawn"])]
            entries = {game: entry for game, entry in entries.items() if game not in gone}
            self._put_indexes(indexes, entries, marker["withdrawn"])
            for file in (file for game in gone for file in puzzles[game]):
                self.site.delete(file.key)
            marker = self._marker()
        self._leave_receipt()
        return [self._name(game) for game in entries]

    def _marker(self) -> Json:
        marker = _read(self.site, MARKER)
        if marker.get("owner") != self.plan["owner"]:
            raise StandbyError("the site is away, or is not the one that this standby was made for")
        return marker

    def _lacking(self, withdrawn: Collection[str]) -> list[str]:
        listed = self._index(self.month).get("days", {}).get(self.date, {})
        latest = self._index("latest")
        if (latest.get("date") or "") <= self.date:
            listed = listed.keys() & (latest["games"] if latest.get("date") == self.date else ())
        if self.month not in self._index("months").get("months", {}):
            listed = {}
        wanted = (game for game in self.day["puzzles"] if not self._is_gone(game, withdrawn))
        return [game for game in wanted if game not in listed]

    def _fetch(self, digests: dict[str, str]) -> list[File]:
        files = [File(key, self.standby.get(stored_key(key, digests[key])) or b"") for key in digests]
        for file in files:
            if file.digest != digests[file.key]:
                raise StandbyError(f"the standby's {file.key} is damaged, or is being replaced")
        return files

    def _put_puzzle(self, files: list[File]) -> Json | None:
        """Returns the index's entry for the puzzle that the site then shows, which may be a correction."""
        document, *pages = files
        self.site.create(document)
        if (shown := self.site.get(document.key)) == document.body:
            for page in pages:
                self.site.create(page)
        if shown is None or self.site.get(pages[0].key) is None:
            return None
        fields = json.loads(shown)
        url = document.key.removeprefix(f"v1/{self.language}/")
        return {"url": url, "revision": fields["revision"], "difficulty": fields["difficulty"]}

    def _put_indexes(self, rendered: list[File], entries: Json, withdrawn: Collection[str]) -> None:
        """A page that would link to a withdrawn puzzle, or hide a later day, is left as the site has it."""
        planned = (
            f"{day['language']}/{day['date']}/{game}" for day in self.plan["days"] for game in day["order"]
        )
        gone, prefix = (
            {*withdrawn, *(name for name in planned if is_withdrawn(name, withdrawn))},
            f"{self.language}/",
        )
        links = [f"{name.removeprefix(prefix)}/".encode() for name in gone if name.startswith(prefix)]
        is_newest = (self._index("latest").get("date") or "") <= self.date
        pages = [file for file in rendered if not file.key.startswith("v1/")]
        for page in pages if is_newest else ():
            if not any(link in page.body for link in links):
                self.site.put(page)
        days = self._merged_days(entries, withdrawn)
        self._put_index(self.month, {"month": self.month, "days": days})
        months = self._index("months").get("months", {}) | {self.month: {"url": f"{self.month}.json"}}
        self._put_index("months", {"months": dict(sorted(months.items()))})
        if is_newest and days:
            self._put_index("latest", {"date": max(days), "games": days[max(days)]})
            for file in rendered:
                if file.key == "v1/index.json":
                    self.site.put(file)

    def _merged_days(self, entries: Json, withdrawn: Collection[str]) -> Json:
        days = self._index(self.month).get("days", {})
        games = entries | days.get(self.date, {})
        days[self.date] = {game: games[game] for game in (*self.day["order"], *games) if game in games}
        kept = {
            date: {game: day[game] for game in day if f"{self.language}/{date}/{game}" not in withdrawn}
            for date, day in sorted(days.items())
        }
        return {date: day for date, day in kept.items() if day}

    def _leave_receipt(self) -> None:
        """It makes the pipeline look at what the site shows, and says which index pages are the site's."""
        self.site.put(_json(RECEIPT, {"token": secrets.token_hex(8), "pages": self.plan["pages"]}))

    def _is_gone(self, game: str, withdrawn: Collection[str]) -> bool:
        return is_withdrawn(self._name(game), withdrawn)

    def _name(self, game: str) -> str:
        return f"{self.language}/{self.date}/{game}"

    def _index(self, name: str) -> Json:
        return _read(self.site, f"v1/{self.language}/{name}.json")

    def _put_index(self, name: str, index: Json) -> None:
        self.site.put(_json(f"v1/{self.language}/{name}.json", self._index(name) | index))


def _read(place: Place, key: str) -> Json:
    try:
        return dict(json.loads(place.get(key) or b"{}"))
    except (ValueError, TypeError):
        raise StandbyError(f"{key} is damaged: run `puzzles verify --repair`") from None


def _json(key: str, value: Json) -> File:
    return File(key, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())
