"""What may be amiss between the publications and the rest of the settings."""

from collections.abc import Callable, Collection, Iterator

from puzzles.errors import InputError, quoted, unknown
from puzzles.games.registry import installed_games
from puzzles.settings.model import Settings
from puzzles.settings.publications import Pair, pairs_named


def require_known_names(
    settings: Settings, archived: Callable[[], Collection[Pair] | None], editions: bool = True
) -> None:
    """A series or language that has ended is no typo. `archived` gives None when it cannot tell."""

    def has_ended(part: int, name: str) -> bool:
        return (pairs := archived()) is None or any(pair[part] == name for pair in pairs)

    known = {*installed_games(), *settings.named_games, *settings.series_tables}
    for name, table in settings.publications.items():
        for series in table.series or ():
            if series not in known and not has_ended(1, series):
                raise InputError(f"publications.{name}.series: {unknown('game or series', series, known)}")
        for code in (table.languages or ()) if editions else ():
            if code not in settings.languages and not has_ended(0, code):
                raise InputError(
                    f"publications.{name}.languages: there is no {code} edition: "
                    "add it to `languages` at the top"
                )


def require_own_urls(settings: Settings) -> None:
    seen: dict[str, str] = {}
    for each in settings.every_publication:
        if each.site.url and (earlier := seen.setdefault(each.site.url, each.name)) != each.name:
            raise InputError(
                f"publications {earlier} and {each.name} have the same site.url, {quoted(each.site.url)}: "
                "give each its own public address"
            )


def publication_notices(settings: Settings) -> Iterator[str]:
    """What works as it is written, and may not be what was meant."""
    if not settings.publications:
        return
    every = settings.every_publication
    scheduled = {(code, name) for code in settings.languages for name in settings.series_ids(code)}
    if unseen := scheduled.difference(*(each.carried for each in every)):
        yield (
            f"No publication carries {pairs_named(unseen)}, so those puzzles are made and appear on no site. "
            "Add them to a publication, or take them out of `games`"
        )
    for each in every:
        running = {series for _, series in each.carried & scheduled}
        if idle := [series for series in each.only_series or () if series not in running]:
            yield each.told(
                f"No new puzzles are made for {', '.join(idle)} in its languages, so it shows only the "
                "archive. To schedule a game, add it to `games`"
            )
    if settings.publish_url and not any(each.is_main for each in every):
        yield "The top-level publish_url is not used, since each publication has an address of its own"
    if settings.standby_url and not any(each.standby_url == settings.standby_url for each in every):
        yield "The top-level standby_url is not used: give each publication a standby_url of its own"
