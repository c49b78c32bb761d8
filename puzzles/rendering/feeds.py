"""The Atom feed and the sitemaps. Their links are absolute when the site's URL is set."""

import datetime as dt
import uuid
from collections.abc import Sequence

from puzzles.buckets.files import File
from puzzles.rendering.indexes import Edition, Listing
from puzzles.rendering.pages import Pages
from puzzles.rendering.site_settings import SiteSettings
from puzzles.rendering.strings import FALLBACK

NEVER = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)


def page_key(language: str, listing: Listing) -> str:
    return f"{language}/{listing.date}/{listing.game}/index.html"


def feed(pages: Pages, settings: SiteSettings, edition: Edition) -> File:
    """An entry keeps its id through corrections, so that readers do not show it twice."""
    language = edition.language
    key = f"{language}/feed.xml"

    def urn(path: str) -> str:
        return uuid.uuid5(uuid.NAMESPACE_URL, (settings.url or f"{settings.name}/") + path).urn

    entries = [
        {
            "listing": listing,
            "key": page_key(language, listing),
            "id": urn(page_key(language, listing)),
            "updated": _stamp(listing.published_at),
        }
        for listing in sorted(edition.recent, key=lambda listing: listing.date, reverse=True)
    ]
    updated = max((_stamp(listing.published_at) for listing in edition.recent), default=_stamp(NEVER))
    return pages.file(key, "feed.xml", language, id=urn(key), updated=updated, entries=entries)


def sitemap(pages: Pages, language: str, key: str, keys: Sequence[str]) -> File:
    return pages.file(key, "sitemap.xml", language, keys=keys)


def sitemap_index(pages: Pages, editions: Sequence[Edition]) -> File:
    """One sitemap a month keeps each small, and a past month's unchanged."""
    keys = [
        f"{edition.language}/sitemap{suffix}.xml"
        for edition in editions
        for suffix in ("", *(f"-{month:%Y-%m}" for month in edition.months))
    ]
    return pages.file("sitemap.xml", "sitemaps.xml", FALLBACK, keys=keys)


def _stamp(moment: dt.datetime) -> str:
    """RFC 3339. A time without a zone is UTC, as SQLite returns it."""
    aware = moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
    return f"{aware.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}"
