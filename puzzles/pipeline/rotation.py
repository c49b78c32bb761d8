"""Which theme a day gets: one of its occasion, or else the next of the pack."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property, partial

from puzzles.dates import DAY, Days
from puzzles.editorial.audiences import for_children
from puzzles.editorial.newsroom import Newsroom
from puzzles.games.editing import load_editing
from puzzles.games.protocol import Difficulty
from puzzles.games.registry import GAME_IDS, load_game
from puzzles.games.rng import keyed_seed
from puzzles.settings import Series
from puzzles.words.themes import Theme

NEVER = 10**6
HALF_A_YEAR = 182
A_YEAR_AT_MOST = 400
"""The days from one Easter to the next, with some to spare."""
OTHER_SERIES_WEIGHT = 4
"""Another series' use of a theme counts as if it were this many times as far away."""
FRESH_IN_MIND = 14
"""Days within which two series share a theme only when there is no other."""


class _Pack:
    """The themes of one audience, by when they are used."""

    def __init__(self, ordered: list[Theme]) -> None:
        self.ordered = ordered
        self.all_year = [theme for theme in ordered if not (theme.season or theme.occasion)]
        self.seasonal = [theme for theme in ordered if theme.season and not theme.occasion]
        self.of_occasion: defaultdict[str | None, list[Theme]] = defaultdict(list)
        for theme in ordered:
            self.of_occasion[theme.occasion].append(theme)


class Rotation:
    """One language's themes in a keyed order, and the days on which they are known to be used."""

    def __init__(self, secret: str, newsroom: Newsroom) -> None:
        self._secret, self._house = secret, newsroom
        self._uses: defaultdict[str, list[tuple[str, dt.date]]] = defaultdict(list)

    @cached_property
    def _whole(self) -> _Pack:
        free = (theme for theme in self._house.themes.values() if not theme.pin_only)
        return _Pack(sorted(free, key=lambda theme: self._keyed(theme.id)))

    @property
    def reach(self) -> dt.timedelta:
        """How far from a date the uses of themes bear on it."""
        return max(2 * len(self._whole.all_year), A_YEAR_AT_MOST) * DAY

    def note_use(self, theme_id: str, series_id: str, date: dt.date) -> None:
        self._uses[theme_id].append((series_id, date))

    def suits(self, series: Series, date: dt.date, theme: Theme) -> bool:
        if series.audience == "children":
            theme = for_children(theme)
        fills_board = load_game(series.game).suits(theme, self._house.vocabulary(date), series.options)
        return fills_board and self._house.allows_clue(theme.clue, date)

    def theme_for(
        self, series: Series, date: dt.date, difficulty: Difficulty, tried: Collection[str] = ()
    ) -> Theme | None:
        """An untried theme of the day's occasion, or else the rotation's if the game wants one."""
        if theme := self.for_occasion(series, date, difficulty, refused=tried):
            return theme
        wanted = load_game(series.game).wants_theme(difficulty, series.options)
        return self.choose(series, date, tried) if wanted else None

    def for_occasion(
        self,
        series: Series,
        date: dt.date,
        difficulty: Difficulty,
        refused: Collection[str] = (),
        failures: int = 0,
    ) -> Theme | None:
        """A theme of the first of the day's occasions that has one for this series.

        Each year moves one theme on, and each game starts one further, so with no uses known two games
        differ on the day and each from its last year. After a failure for each theme, the occasion gives way.
        """
        options = load_editing(series.game).themed_options(series.options)
        if not load_game(series.game).wants_theme(difficulty, options):
            return None
        for occasion in self._house.occasions_on(date, series.country):
            themes = self._pack(series).of_occasion[occasion.id]
            if failures >= len(themes):
                continue
            year = date.year if occasion.day_in(date.year, series.country) == date else date.year - 1
            apart = 2 if series.id != series.game and len(themes) > 3 else 0
            start = (year + _place(series.game) + apart + failures) % len(themes)
            queue = [theme for theme in themes[start:] + themes[:start] if theme.id not in refused]
            if not failures:
                queue.sort(key=lambda theme: self._staleness(theme, series.id, date))
            if theme := next(filter(partial(self.suits, series, date), queue), None):
                return theme
        return None

    def choose(
        self, series: Series, date: dt.date, tried: Collection[str] = (), attempt: int = 0
    ) -> Theme | None:
        """The day's own theme or, when that is used nearby, the one used farthest away.

        A later attempt starts further on, and themes in `tried` come last. While the pack stands and
        nothing is moved, no day's own theme is used nearby, so the order of planning does not matter.
        """
        series_id, suits = series.id, partial(self.suits, series, date)
        for theme in () if attempt else self._in_season(series, date):
            if (
                theme.id not in tried
                and self._distances(theme, series_id, date)[0] > HALF_A_YEAR
                and suits(theme)
            ):
                return theme
        queue = self._queue(series, date, attempt)
        if queue and queue[0].id not in tried and self._is_rested(queue[0], series, date) and suits(queue[0]):
            return queue[0]
        queue.sort(key=lambda theme: (theme.id not in tried, self._rest(theme, series, date)), reverse=True)
        return next(filter(suits, queue), None)

    def _pack(self, series: Series) -> _Pack:
        return self._childrens if series.audience == "children" else self._whole

    @cached_property
    def _childrens(self) -> _Pack:
        return _Pack([theme for theme in self._whole.ordered if theme.children])

    def _queue(self, series: Series, date: dt.date, attempt: int) -> list[Theme]:
        """The pack, starting from the day's own theme. Series start 0, ½, ¼, ¾ … of the way round."""
        themes, share = self._pack(series).all_year, int(f"{_place(series.id):08b}"[::-1], 2)
        step = series.count_days(Days(dt.date.min, date)) + attempt
        start = (step + len(themes) * share // 256) % max(len(themes), 1)
        return themes[start:] + themes[:start]

    def _in_season(self, series: Series, date: dt.date) -> Iterator[Theme]:
        """A seasonal theme falls on one keyed day of its season, and series take turns by year.

        One that has a single year has no turns to take.
        """
        for theme in self._pack(series).seasonal:
            if theme.season and theme.season.includes(date):
                first, last = date, date
                while theme.season.includes(first - DAY) and f"{first:%m-%d}" != theme.season.first:
                    first -= DAY
                while theme.season.includes(last + DAY) and f"{last:%m-%d}" != theme.season.last:
                    last += DAY
                days = [day for day in Days(first, last) if series.runs_on(day)] or [first]
                day = days[self._keyed(theme.id, first) % len(days)]
                has_turn = (self._keyed(theme.id) + first.year + _place(series.id)) % 2
                if day == date and (theme.year == first.year if theme.year else has_turn):
                    yield theme

    def _staleness(self, theme: Theme, series_id: str, date: dt.date) -> tuple[bool, bool]:
        """Whether another series has it that day, and whether this one has it in the year before or after."""
        uses = [(user, abs(used - date).days) for user, used in self._uses.get(theme.id, ())]
        return (
            any(user != series_id and not days for user, days in uses),
            any(user == series_id and 0 < days <= A_YEAR_AT_MOST for user, days in uses),
        )

    def _is_rested(self, theme: Theme, series: Series, date: dt.date) -> bool:
        own, other = self._distances(theme, series.id, date)
        size = len(self._pack(series).all_year)
        return own >= _days_for(size, series) and other * OTHER_SERIES_WEIGHT >= size

    def _rest(self, theme: Theme, series: Series, date: dt.date) -> tuple[bool, int, int, int]:
        """Greater is better. The series' own gap comes first, up to a full turn of the pack."""
        own, other = self._distances(theme, series.id, date)
        size = len(self._pack(series).all_year)
        forgotten = other >= min(FRESH_IN_MIND, size // OTHER_SERIES_WEIGHT)
        return forgotten, min(own, _days_for(size, series)), min(other * OTHER_SERIES_WEIGHT, size), own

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


def _days_for(puzzles: int, series: Series) -> int:
    """The fewest days in which the series runs so many times."""
    weeks, more = divmod(puzzles, len(series.days))
    return 7 * weeks + more


def _place(series_id: str) -> int:
    """Below 256. It follows from the id alone, so that adding a series moves no other's themes."""
    if series_id in GAME_IDS:
        return GAME_IDS.index(series_id)
    return len(GAME_IDS) + keyed_seed("place", series_id) % (256 - len(GAME_IDS))
