"""Post a message to a webhook, in the form that Slack's incoming webhooks take."""

import html
import logging
from collections.abc import Sequence

import httpx

from puzzles.redaction import redacted

SECONDS = 10
MOST_LINES = 45
LONGEST_LINE = 600

log = logging.getLogger(__name__)


def post(url: str, lines: Sequence[str]) -> bool:
    """Whether it was delivered. A failure is logged without the address, which is a secret."""
    message = {"text": _text(lines), "mrkdwn": False, "unfurl_links": False}
    try:
        answer = httpx.post(url, json=message, headers={"User-Agent": "daily-puzzles"}, timeout=SECONDS)
        if answer.is_success:
            return True
        cause = f"it answered {answer.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = type(error).__name__
    log.warning("The webhook took no alert (%s): check webhook_url. The next run tries again", cause)
    return False


def _text(lines: Sequence[str]) -> str:
    """Slack reads mentions and links between angle brackets, so those are escaped."""
    kept = [" ".join(redacted(line).split())[:LONGEST_LINE] for line in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        kept.append(f"And {len(lines) - MOST_LINES:,} more: see `puzzles status`")
    return html.escape("\n".join(kept), quote=False)
