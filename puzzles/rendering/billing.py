"""How a series is presented to players."""

import datetime as dt
from typing import NamedTuple

from puzzles.dates import EVERY_DAY, WEEKDAYS


class Billing(NamedTuple):
    """What the settings say of one series in one language. A game's own daily series needs none."""

    id: str
    language: str
    game: str
    title: str | None = None
    days: tuple[str, ...] = EVERY_DAY


class Card(NamedTuple):
    """A series or a game, as players of one edition know it."""

    id: str
    title: str
    tagline: str
    game: str
    days: tuple[str, ...] = EVERY_DAY

    def runs_on(self, date: dt.date) -> bool:
        return WEEKDAYS[date.weekday()] in self.days

    def billed_as(self, billing: Billing) -> "Card":
        """This game's card for one of its series. One with no title is told apart by its id."""
        name = billing.id.replace("-", " ").replace("_", " ").capitalize()
        title = billing.title or (self.title if billing.id == self.id else f"{self.title}: {name}")
        return self._replace(id=billing.id, title=title, days=billing.days)
