"""`standby`."""

from puzzles.buckets.bucket import open_bucket
from puzzles.buckets.standby_copy import WAIT, StandbyError, copy_due
from puzzles.dates import utc_now
from puzzles.errors import PuzzlesError
from puzzles.settings.load import load_places


def standby() -> None:
    """Copy a day from the standby to the site, if the site lacks it five minutes after midnight.

    It needs only `publish_url` and `standby_url`. It is safe to run every minute, from any machine.

    **Examples**

    ```
    PUZZLES_PUBLISH_URL=s3://my-bucket/games PUZZLES_STANDBY_URL=s3://my-standby puzzles standby
    ```
    """
    site_url, standby_url = load_places()
    site, place = open_bucket(site_url), open_bucket(standby_url, "standby_url")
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
    print(f"Put out {', '.join(names)}." if names else "The site lacks nothing that the standby has due.")
