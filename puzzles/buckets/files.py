"""A rendered file, ready for a bucket."""

import hashlib
from pathlib import PurePosixPath
from typing import NamedTuple

MARKER = "daily-puzzles.json"
"""Says which installation publishes the site, and how far it has come."""
RECEIPT = "daily-puzzles-standby.json"
"""Changes whenever the standby writes to the site."""
BOOKKEEPING = (MARKER, RECEIPT)

FOR_EVER = "public, max-age=31536000, immutable"
BRIEFLY = "public, max-age=30, must-revalidate"
"""A CDN and a browser may each hold a copy this long, so a correction is seen within a minute."""

CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".xml": "application/xml; charset=utf-8",
}


def content_type(key: str) -> str:
    return CONTENT_TYPES.get(PurePosixPath(key).suffix.lower(), "application/octet-stream")


def cache_control(key: str) -> str:
    return FOR_EVER if key.startswith("assets/") else BRIEFLY


class File(NamedTuple):
    key: str
    body: bytes

    @property
    def digest(self) -> str:
        """MD5, because that is what S3 lists for an object. It guards against accidents only."""
        return hashlib.md5(self.body, usedforsecurity=False).hexdigest()
