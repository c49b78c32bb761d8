"""What the pages need to know of a site's series."""

from collections.abc import Iterable

from puzzles.dates import EVERY_DAY
from puzzles.games.registry import players_order
from puzzles.rendering.billing import Billing
from puzzles.settings.model import Settings


def billings(settings: Settings, archived: Iterable[tuple[str, str, str]] = ()) -> list[Billing]:
    """`archived` has the language, id and game of series that were published, and may have ended."""
    games = {
        (language, name): settings.game_of(name)
        for language in settings.languages
        for name in settings.series_ids(language)
    }
    games |= {(language, name): game for language, name, game in archived}
    found = []
    for (language, name), game in games.items():
        table = settings.series_tables.get(name)
        days = settings.schedule_of(language, name).get("days", EVERY_DAY)
        if name != game or days != EVERY_DAY:
            found.append(Billing(name, language, game, table.title_in(language) if table else None, days))
    return sorted(found, key=lambda billing: (players_order(billing.id), billing.language))
