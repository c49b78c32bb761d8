"""Two papers on one desk: both carry `hex`, and each has a series of its own."""

import json
import re

from puzzles.monitoring.verify import verify
from tests.faults.endings import QUICK
from tests.sites import dangling_links, day

SERIES = {"tough": {"game": "hex", "title": "Tough Hive"}, "kids": {"game": "hex", "title": "Little Hive"}}
GROUP = QUICK | {"series": SERIES, "days_ahead": 1}
DOCUMENT = re.compile(r"v1/(\w+)/(\d{4}-\d\d-\d\d)/(\w+)\.json")


def papers(folder, **changes):
    """`folder` may be on S3. A change of None leaves a paper out."""
    tables = {
        "bugle": {"series": ["hex", "tough"], "site": {"name": "The Bugle", "url": "https://bugle.example/"}},
        "herald": {"series": ["hex", "kids"], "site": {"name": "The Herald"}},
    }
    return {
        name: {"publish_url": f"{folder}/{name}"} | tables.get(name, {}) | changes.get(name, {})
        for name in tables | changes
        if changes.get(name, {}) is not None
    }


def bucket(site, name=None):
    return site.bucket_of(site.settings.publication(name))


def files(site, name=None):
    return {key: bucket(site, name).get(key) for key, _ in bucket(site, name).listing()}


def shown(site, name=None):
    """Each document's series, day after MONDAY and revision, with its language unless that is English."""
    found = set()
    for key, _ in bucket(site, name).listing():
        if match := DOCUMENT.fullmatch(key):
            document = json.loads(bucket(site, name).get(key))
            offset = next(n for n in range(-9, 99) if str(day(n)) == match[2])
            found.add(f"{match[1]} {match[3]} {offset} r{document['revision']}".removeprefix("en "))
    return found


def assert_sound(site):
    assert verify(site) == []
    for each in site.settings.every_publication:
        there = files(site, each.name)
        assert dangling_links(there) == []
        indexes = b"".join(body for key, body in there.items() if re.fullmatch(r"v1/\w+/[\d-]+\.json", key))
        assert [key for key in there if DOCUMENT.fullmatch(key) and key[6:].encode() not in indexes] == []
