"""The marker in the bucket, which says whose site it is, and the database's claim to match it."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.files import MARKER, RECEIPT
from puzzles.store.database import Session
from puzzles.store.queries import remember
from puzzles.store.sites import of_site, site_facts
from puzzles.store.tables import SlotKey

M = TypeVar("M", bound=BaseModel)
CLAIM = "claim"


class Marker(BaseModel):
    site: str | None
    """The same for a database and for every dump of it."""
    owner: str
    """Drawn afresh whenever a database takes the site over."""
    serial: int
    """It rises before each change to the site."""
    whole: bool
    """The owner has written `v1/index.json`."""
    withdrawn: list[str]
    pages: dict[str, str]
    """The part of each index page that the site wrote, since others may use such names too."""


class Receipt(BaseModel):
    token: str = ""
    pages: dict[str, str] = {}


class Claim(BaseModel):
    owner: str
    database: str
    serial: int = 0
    receipt: str = ""
    """The standby's last token that was looked into."""
    replaces: str | None = None
    """The owner whose marker is about to be replaced."""

    def covers(self, marker: Marker) -> bool:
        return marker.owner in (self.owner, self.replaces)

    def save(self, session: Session, site: str) -> None:
        remember(session, of_site(CLAIM, site), self.model_dump_json())


def read_claims(session: Session) -> dict[str, Claim]:
    """By the site's key."""
    found = ((site, _parsed(Claim, text)) for site, text in site_facts(session, CLAIM).items())
    return {site: claim for site, claim in found if claim}


def read_marker(bucket: Bucket) -> Marker | None:
    return _parsed(Marker, bucket.get(MARKER))


def read_receipt(bucket: Bucket) -> Receipt:
    return _parsed(Receipt, bucket.get(RECEIPT)) or Receipt()


def name_of(key: SlotKey) -> str:
    """A puzzle's folder on the site, and its name in the marker."""
    return f"{key.language}/{key.date}/{key.series}"


def document_key(key: SlotKey) -> str:
    return f"v1/{name_of(key)}.json"


def _parsed(model: type[M], text: str | bytes | None) -> M | None:
    try:
        return model.model_validate_json(text) if text else None
    except ValidationError:
        return None
