"""Send a message: in Slack's form to a plain webhook, and through Apprise to every other service."""

import html
import logging
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from puzzles.notifiers import notifier
from puzzles.redaction import redacted

if TYPE_CHECKING:
    from apprise import NotifyBase

SECONDS = 10
LONGEST_LINE = 600
LONGEST_MESSAGE = 3_500
"""Slack shows 4,000 characters. A service with a lower limit gets a shorter message."""
UNSEEN = "\u200b"

log = logging.getLogger(__name__)


def post(url: str, lines: Sequence[str]) -> bool:
    """Whether it was delivered. A failure is logged without the address, which is a secret."""
    service = notifier(url)
    if cause := _notify(service, lines) if service else _post_as_to_slack(url, lines):
        log.warning("The webhook took no alert (%s): check webhook_url. The next run tries again", cause)
    return not cause


def _post_as_to_slack(url: str, lines: Sequence[str]) -> str | None:
    """Slack reads mentions and links between angle brackets, so those are escaped."""
    import httpx  # slow, and most runs have nothing to say

    text = _fitted(lines, LONGEST_MESSAGE, lambda line: html.escape(line, quote=False))
    message = {"text": text, "mrkdwn": False, "unfurl_links": False}
    try:
        answer = httpx.post(url, json=message, headers={"User-Agent": "daily-puzzles"}, timeout=SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return type(error).__name__
    return None if answer.is_success else f"it answered {answer.status_code}"


def _notify(service: "NotifyBase", lines: Sequence[str]) -> str | None:
    from apprise import Apprise, NotifyFormat, NotifyType

    room = min(LONGEST_MESSAGE, service.body_maxlen * 4 // 5)  # the rest is for the service's own escapes
    text = _fitted(lines, room, _without_mentions)
    sent = Apprise(service).notify(text, notify_type=NotifyType.WARNING, body_format=NotifyFormat.TEXT)
    return None if sent else f"{service.service_name} refused it, or did not answer"


def _without_mentions(line: str) -> str:
    """An unseen space breaks `@everyone`, `<at>…</at>` and `[text](link)`, whichever service reads them."""
    return re.sub(r"[@<]|\](?=\()", rf"\g<0>{UNSEEN}", line)


def _fitted(lines: Sequence[str], room: int, escaped: Callable[[str], str]) -> str:
    """As many of the lines as fit, and a count of the rest."""
    rest = "And {:,} more: see `puzzles status`".format
    room -= len(rest(len(lines)))
    kept: list[str] = []
    for line in lines:
        text = escaped(" ".join(redacted(line).split())[:LONGEST_LINE])
        if len(text) >= room and len(kept) >= 2:  # the site's name and the first trouble always show
            return "\n".join([*kept, rest(len(lines) - len(kept))])
        kept.append(text[: max(room - 1, 0)])
        room -= len(kept[-1]) + 1
    return "\n".join(kept)
