"""Post a message to a webhook, in the form that Slack's incoming webhooks take."""

import html
import http.client
import json
import logging
import urllib.error
import urllib.request
from collections.abc import Sequence

from puzzles.redaction import redacted

SECONDS = 10
MOST_LINES = 45
LONGEST_LINE = 600

log = logging.getLogger(__name__)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirected POST is sent on without its body, and would pass for delivered."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def post(url: str, lines: Sequence[str]) -> bool:
    """Whether it was delivered. A failure is logged without the address, which is a secret."""
    body = json.dumps({"text": _text(lines), "mrkdwn": False, "unfurl_links": False}).encode()
    headers = {"Content-Type": "application/json", "User-Agent": "daily-puzzles"}
    try:
        request = urllib.request.Request(url, body, headers)
        urllib.request.build_opener(_NoRedirects).open(request, timeout=SECONDS).close()
    except urllib.error.HTTPError as error:
        error.close()
        cause = f"it answered {error.code}"
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = type(getattr(error, "reason", error)).__name__
    else:
        return True
    log.warning("The webhook took no alert (%s): check webhook_url. The next run tries again", cause)
    return False


def _text(lines: Sequence[str]) -> str:
    """Slack reads mentions and links between angle brackets, so those are escaped."""
    kept = [" ".join(redacted(line).split())[:LONGEST_LINE] for line in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        kept.append(f"And {len(lines) - MOST_LINES:,} more: see `puzzles status`")
    return html.escape("\n".join(kept), quote=False)
