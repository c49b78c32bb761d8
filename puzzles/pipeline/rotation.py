"""Which theme a day gets. A theme returns only after the rest of its pack."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial

from puzzles.dates import DAY
from puzzles.editorial.newsroom import Newsroom
from puzzles.games.registry import GAME_IDS, load_game
from puzzles.games.rng import keyed_seed
from puzzles.settings import Series
from puzzles.words.themes import Theme

NEVER = 10**6
HALF_A_YEAR = 182
OTHER_SERIES_WEIGHT = 4
"""Another series' use of a theme counts as if it were this many times as far away."""
FRESH_IN_MIND = 14
"""Days within which two series share a theme only when there is no other."""


class Rotation:
    """One language's themes in a keyed order, and the days on which they are known to be used."""

    def __init__(self, secret: str, newsroom: Newsroom) -> None:
        self._secret, self._house = secret, newsroom
        ordered = sorted(newsroom.themes.values(), key=lambda theme: self._keyed(theme.id))
        self._all_year = [theme for theme in ordered if not (theme.season or theme.occasion)]
        self._seasonal = [theme for theme in ordered if theme.season and not theme.occasion]
        self._uses: defaultdict[str, list[tuple[str, dt.date]]] = defaultdict(list)

    @property
    def reach(self) -> dt.timedelta:
        """How far from a date the uses of themes bear on it."""
        return 2 * len(self._all_year) * DAY

    def note_use(self, theme_id: str, series_id: str, date: dt.date) -> None:
        self._uses[theme_id].append((series_id, date))

    def suits(self, series: Series, date: dt.date, theme: Theme) -> bool:
        fills_board = load_game(series.game).suits(theme, self._house.vocabulary(date), series.options)
        return fills_board and self._house.allows_clue(theme.clue, date)

    def choose(
        self, series: Series, date: dt.date, tried: Collection[str] = (), attempt: int = 0
    ) -> Theme | None:
        """The day's own theme or, when that is used nearby, the one used farthest away.

        A later attempt starts further on, and themes in `tried` come last. While the pack stands and
        nothing is moved, no day's own theme is used nearby, so the order of planning does not matter.
        """
        series_id, suits = series.id, partial(self.suits, series, date)
        for theme in () if attempt else self._in_season(series_id, date):
            if (
                theme.id not in tried
                and self._distances(theme, series_id, date)[0] > HALF_A_YEAR
                and suits(theme)
            ):
                return theme
        queue = self._queue(series_id, date + attempt * DAY)
        if (
            queue
            and queue[0].id not in tried
            and self._is_rested(queue[0], series_id, date)
            and suits(queue[0])
        ):
            return queue[0]
        queue.sort(
            key=lambda theme: (theme.id not in tried, self._rest(theme, series_id, date)), reverse=True
        )
        return next(filter(suits, queue), None)

    def _queue(self, series_id: str, date: dt.date) -> list[Theme]:
        """The pack, starting from the day's own theme. Series start 0, ½, ¼, ¾ … of the way round."""
        size = len(self._all_year)
        share = int(f"{_place(series_id):08b}"[::-1], 2)
        start = (date.toordinal() + size * share // 256) % max(size, 1)
        return self._all_year[start:] + self._all_year[:start]

    def _in_season(self, series_id: str, date: dt.date) -> Iterator[Theme]:
        """A seasonal theme falls on one keyed day of its season, and series take turns by year."""
        for theme in self._seasonal:
            if theme.season and theme.season.includes(date):
                first, last = date, date
                while theme.season.includes(first - DAY) and f"{first:%m-%d}" != theme.season.first:
                    first -= DAY
                while theme.season.includes(last + DAY) and f"{last:%m-%d}" != theme.season.last:
                    last += DAY
                day = first + self._keyed(theme.id, first) % ((last - first).days + 1) * DAY
                if day == date and (self._keyed(theme.id) + first.year + _place(series_id)) % 2:
                    yield theme

    def _is_rested(self, theme: Theme, series_id: str, date: dt.date) -> bool:
        own, other = self._distances(theme, series_id, date)
        return min(own, other * OTHER_SERIES_WEIGHT) >= len(self._all_year)

    def _rest(self, theme: Theme, series_id: str, date: dt.date) -> tuple[bool, int, int, int]:
        """Greater is better. The series' own gap comes first, up to a full turn of the pack."""
        own, other = self._distances(theme, series_id, date)
        turn = len(self._all_year)
        forgotten = other >= min(FRESH_IN_MIND, turn // OTHER_SERIES_WEIGHT)
        return forgotten, min(own, turn), min(other * OTHER_SERIES_WEIGHT, turn), own

    def _distances(self, theme: Theme, series_id: str, date: dt.date) -> tuple[int, int]:
        """The days to the nearest use by this series, and by any other."""
        own = other = NEVER
        for user, used in self._uses.get(theme.id, ()):
            if user == series_id:
                own = min(own, abs(used - date).days)
            else:
                other = min(other, abs(used - date).days)
        return own, other

    def _keyed(self, *parts: object) -> int:
        return keyed_seed(self._secret, "theme", self._house.language, *parts)


def _place(series_id: str) -> int:
    """Below 256. It follows from the id alone, so that adding a series moves no other's themes."""
    if series_id in GAME_IDS:
        return GAME_IDS.index(series_id)
    return len(GAME_IDS) + keyed_seed("place", series_id) % (256 - len(GAME_IDS))
