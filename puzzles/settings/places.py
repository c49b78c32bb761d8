"""Whether one place lies inside another, be they folders or prefixes on S3."""

import os
from pathlib import PurePath

from puzzles.errors import InputError

S3 = "s3://"


def lies_in(inner: str, outer: str) -> bool:
    """A place lies in itself. Symbolic links are followed."""
    if inner.startswith(S3) or outer.startswith(S3):
        return PurePath(inner).is_relative_to(outer)
    return PurePath(os.path.realpath(inner)).is_relative_to(os.path.realpath(outer))


def is_same(one: str, other: str) -> bool:
    return lies_in(one, other) and lies_in(other, one)


def require_apart(site: str, standby: str) -> None:
    if lies_in(standby, site):
        raise InputError(
            "standby_url lies inside the site, which would show players the coming days' puzzles: "
            "choose a private place outside publish_url"
        )
    if lies_in(site, standby):
        raise InputError("standby_url holds the site: give the standby a folder or prefix of its own")
