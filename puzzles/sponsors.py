"""Who pays for a puzzle: a name, and perhaps a link and a logo."""

import base64
import re
import unicodedata
import zlib
from typing import NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from puzzles.errors import InputError, quoted
from puzzles.text import plain_text
from puzzles.textfile import MEGABYTE

LONGEST_NAME, LONGEST_LINK = 80, 500
LOGO_MEGABYTES = 2
MOST_LOGO_BYTES = 24_000
"""As it is kept. In base64 it then fits one cell of a spreadsheet."""
LOGO_START = "data:image/png;base64,"
LINK = r'^https://[^\s\x00-\x1f\x7f/?#@<>"\\]+([/?#][^\s\x00-\x1f\x7f<>"\\]*)?$'
NONE = "-"
"""In a file or a form, takes away what an empty cell would keep."""


class Sponsor(BaseModel, frozen=True):
    """Who pays for the puzzle. Show it beside the puzzle, labelled as sponsored."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    url: str | None = Field(
        None,
        max_length=LONGEST_LINK,
        pattern=LINK,
        exclude_if=lambda url: url is None,
        description="An https address. Link to it with rel=sponsored.",
    )
    logo: str | None = Field(
        None,
        max_length=len(LOGO_START) + MOST_LOGO_BYTES * 4 // 3,
        pattern=f"^{LOGO_START}([A-Za-z0-9+/]{{4}})*[A-Za-z0-9+/]{{2}}([A-Za-z0-9+/][A-Za-z0-9+/=]|==)$",
        exclude_if=lambda logo: logo is None,
        repr=False,
        description="A PNG of at most 480 by 160 pixels, as a data: address. Show it on white.",
    )

    @property
    def png(self) -> bytes:
        """The logo's file, which is empty when there is none."""
        return base64.b64decode(self.logo.removeprefix(LOGO_START)) if self.logo else b""

    @property
    def host(self) -> str:
        """The link as it is printed."""
        return re.split("[/?#]", (self.url or "").removeprefix("https://"))[0].removeprefix("www.")

    def __str__(self) -> str:
        """It differs whenever the sponsor does, so that a preview or the log shows a new logo."""
        logo = self.logo and f"logo {zlib.crc32(self.png):08x}"
        details = ", ".join(filter(None, (self.url, logo)))
        return f"{self.name} ({details})" if details else self.name


class TypedSponsor(NamedTuple):
    """As a form, a command or a file gives it. A link or a logo that is empty stays as it was."""

    name: str = ""
    link: str = ""
    logo: bytes | str = b""
    """A picture's file, or its data: address."""

    def in_place_of(self, earlier: Sponsor | None) -> Sponsor | None:
        """Under another name it is another sponsor, who gets nothing of the earlier one's."""
        name, link = _visible(plain_text(self.name, "sponsor's name", LONGEST_NAME)), self.link.strip()
        if name == NONE:
            return None
        if not name and not earlier and (link not in ("", NONE) or self.logo not in (b"", "", NONE)):
            raise InputError("a sponsor needs a name, which players see beside the link and the logo")
        if not (name := name or (earlier.name if earlier else "")):
            return None
        kept = earlier if earlier and earlier.name.casefold() == name.casefold() else Sponsor(name=name)
        url = None if link == NONE else _link(link) if link else kept.url
        logo = None if self.logo == NONE else _logo(self.logo) if self.logo else kept.logo
        return Sponsor(name=name, url=url, logo=logo)


def _visible(name: str) -> str:
    """A mark that turns the direction of writing could garble the label around the name."""
    return "".join(sign for sign in name if unicodedata.category(sign) != "Cf").strip()


def _link(text: str) -> str:
    if len(text) > LONGEST_LINK:
        raise InputError(f"the sponsor's link has {len(text):,} characters, and the limit is {LONGEST_LINK}")
    link = re.sub("^https://", "https://", text, flags=re.IGNORECASE)
    try:
        parts = urlsplit(link)
        is_sound = "." in (parts.hostname or "").strip(".") and parts.port != 0
    except ValueError:
        is_sound = False
    if not (is_sound and link.isprintable() and re.fullmatch(LINK, link)):
        raise InputError(
            f"the sponsor's link must be an https address, as in https://example.com/, not {quoted(text)}"
        )
    return link


def _logo(given: bytes | str) -> str:
    from puzzles.logos import redrawn  # Pillow is slow to import

    if isinstance(given, str):
        if not (match := re.fullmatch(r"data:image/[\w+.-]+;base64,([A-Za-z0-9+/\s]+)=*", given.strip())):
            raise InputError(
                f"the sponsor's logo is {quoted(given)}, but here it must be a data: address, since nothing "
                "is fetched. Leave it out, and add the logo's file in the desk or with `puzzles sponsor`"
            )
        digits = "".join(match[1].split())
        given = base64.b64decode(digits[: len(digits) - (len(digits) % 4 == 1)] + "==")
    if len(given) > LOGO_MEGABYTES * MEGABYTE:
        raise InputError(f"the logo's file is larger than the limit of {LOGO_MEGABYTES} MB")
    return LOGO_START + base64.b64encode(redrawn(given, MOST_LOGO_BYTES)).decode()
