"""`standby`."""

import sys
from concurrent.futures import as_completed
from functools import partial

from puzzles.buckets.bucket import open_bucket
from puzzles.buckets.standby_copy import WAIT, StandbyError, copy_due
from puzzles.buckets.watched import apart
from puzzles.dates import utc_now
from puzzles.errors import PuzzlesError, unknown
from puzzles.settings.load import load_standbys
from puzzles.settings.publications import Places


def standby(*, publication: str | None = None) -> int:
    """Copy a day from the standby to the site, if the site lacks it five minutes after midnight.

    It needs only `publish_url` and `standby_url`. It is safe to run every minute, from any machine.

    **Examples**

    ```
    PUZZLES_PUBLISH_URL=s3://my-bucket/games PUZZLES_STANDBY_URL=s3://my-standby puzzles standby
    puzzles standby --publication bugle
    ```

    Parameters
    ----------
    publication
        Only this publication. By default, each that has a standby.
    """
    every = load_standbys()
    chosen = [each for each in every if each.name == publication.lower()] if publication else every
    if not chosen:
        raise unknown("publication with a standby", str(publication), filter(None, (e.name for e in every)))
    if not chosen[0].name:
        print(_copy(chosen[0], watched=False))
        return 0
    copies, status = {apart(partial(_copy, each, len(chosen) > 1)): each.name for each in chosen}, 0
    for copy in as_completed(copies):
        try:
            print(f"{copies[copy]}: {copy.result()}", flush=True)
        except PuzzlesError as error:
            print(f"puzzles: {copies[copy]}: {error}", file=sys.stderr)
            status = 1
    return status


def _copy(places: Places, watched: bool) -> str:
    site = open_bucket(places.bucket, watched=watched, aws_profile=places.aws_profile)
    place = open_bucket(str(places.standby_url), "standby_url", watched, places.aws_profile)
    now, theirs = utc_now(), site.time() or place.time()
    if theirs and now - theirs > WAIT:
        raise PuzzlesError(
            f"this machine's clock is ahead of the bucket's, which says {theirs:%Y-%m-%d %H:%M} UTC. "
            "Nothing was copied: set the wrong one right"
        )
    try:
        names = copy_due(place, site, now)
    except StandbyError as error:
        raise PuzzlesError(str(error)) from None
    return f"Put out {', '.join(names)}." if names else "The site lacks nothing that the standby has due."
