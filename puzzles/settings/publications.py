"""A publication: one site that the desk feeds, with its own address, look, languages, series and standby."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from puzzles.errors import InputError, quoted
from puzzles.rendering.site_settings import SiteSettings
from puzzles.settings.places import is_same, lies_in, require_apart

PLACE_KEYS = ("publish_url", "standby_url", "aws_profile")

Pair = tuple[str, str]
"""A language, and the id of a series."""


class Places(NamedTuple):
    """Where a publication is."""

    name: str
    """Empty for the one that stands in when none is declared."""
    bucket: str
    standby_url: str | None
    is_main: bool = True
    """It is at the top-level settings' address."""
    aws_profile: str | None = None


@dataclass(frozen=True)
class Publication:
    name: str
    bucket: str
    standby_url: str | None
    is_main: bool
    aws_profile: str | None
    site: SiteSettings
    languages: tuple[str, ...]
    carried: frozenset[Pair]
    """What its site is to show, with the archives. It also keeps what it has shown and `allows`."""
    only_languages: tuple[str, ...] | None = None
    only_series: tuple[str, ...] | None = None

    def carries(self, language: str, series: str) -> bool:
        return (language, series) in self.carried

    def allows(self, language: str, series: str) -> bool:
        """Only its own lists take an archive off its site. To stop scheduling a series does not."""
        return language in (self.only_languages or [language]) and series in (self.only_series or [series])

    def told(self, text: str) -> str:
        """A line about this site, for someone who may have several."""
        return f"{self.name}: {text}" if self.name else text


def publication_name(name: str) -> str:
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,39}", name.lower()):
        raise InputError(f"{quoted(name)} cannot name a publication: use up to 40 of a-z, 0-9, - and _")
    return name.lower()


def places_of(top: Places, declared: Mapping[str, Sequence[str | None]]) -> list[Places]:
    """`declared` has each one's own values of PLACE_KEYS.

    One with no address is at the top-level one, and whichever is there has the top-level standby.
    """
    found = []
    for name, (bucket, standby, profile) in declared.items():
        is_main = not bucket or is_same(bucket, top.bucket)
        inherited = top.standby_url if is_main else None
        found.append(Places(name, bucket or top.bucket, standby or inherited, is_main, profile))
    return found or [top]


def look_of(shared: SiteSettings, own: SiteSettings, has_address: bool) -> SiteSettings:
    """A publication's `site` table, key by key over the top-level one, whose `url` is only one site's."""
    changes = {key: getattr(own, key) for key in own.model_fields_set} | {
        "titles": shared.titles | own.titles
    }
    return shared.model_copy(update=changes if has_address else {"url": None} | changes)


def require_own_places(every: Iterable[Places | Publication]) -> None:
    """No site or standby may be, or lie inside, another."""
    named = []
    for each in every:
        try:
            if each.standby_url:
                require_apart(each.bucket, each.standby_url)
        except InputError as error:
            raise InputError(f"publications.{each.name}: {error}" if each.name else str(error)) from None
        named.append((each.name, "publish_url", each.bucket))
        named += [(each.name, "standby_url", each.standby_url)] if each.standby_url else []
    for (one, key, inner), (other, other_key, outer) in permutations(named, 2):
        if one != other and lies_in(inner, outer):
            how = "is the same place as" if lies_in(outer, inner) else "lies inside"
            raise InputError(
                f"publications.{one}.{key} {how} publications.{other}.{other_key}, {quoted(outer)}: "
                "give each site and each standby a folder or prefix of its own"
            )


def pairs_named(pairs: Iterable[Pair]) -> str:
    """As in `hex (en, sv), kids (en)`."""
    languages: dict[str, list[str]] = {}
    for language, series in sorted(pairs, key=lambda pair: pair[::-1]):
        languages.setdefault(series, []).append(language)
    return ", ".join(f"{series} ({', '.join(codes)})" for series, codes in languages.items())
