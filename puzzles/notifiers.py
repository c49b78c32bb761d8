"""Which of Apprise's services an address belongs to. A plain webhook does without its slow import."""

import logging
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apprise import NotifyBase

OWN_FORMAT = re.compile(
    r"""https://(
        (\w+\.)?discord(app)?\.com/api/(v\d+/)?webhooks/[^/?]+/[^/?]+/?(\?|$)  # but not its /slack address
        | [\w.-]+\.(logic\.azure|powerplatform)\.\w+[:/]  # Teams, through a workflow
    )""",
    re.VERBOSE | re.IGNORECASE,
)
"""The webhooks that refuse a message in Slack's form."""


def notifier(address: str) -> "NotifyBase | None":
    """None for a plain webhook, and for an address that Apprise does not know."""
    if re.match("(?i)https?:", address) and not OWN_FORMAT.match(address):
        return None
    from apprise import Apprise, AppriseAsset

    logging.getLogger("apprise").disabled = True  # its lines hold parts of the address, which is a secret
    address = re.sub(r"^https://(\w+\.)?discord(app)?\.com/api/(v\d+/)?", "https://discord.com/api/", address)
    plain = AppriseAsset(app_id="Daily Puzzles", image_url_mask="", image_url_logo="")
    return Apprise.instantiate(address, asset=plain)


def is_apprise_address(address: str) -> bool:
    return notifier(address) is not None
