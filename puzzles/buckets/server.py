"""Serve a bucket over HTTP with the headers that S3 would send, for small sites and for a first look."""

import socket
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from puzzles.buckets.bucket import Bucket
from puzzles.buckets.files import cache_control, content_type
from puzzles.errors import InputError, OutageError

NOT_FOUND_PAGE = "404.html"
QUERY_SIGNS = "%&=+/?:@!$'()*,;"


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, bucket: Bucket, host: str, port: int) -> None:
        self.bucket = bucket
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except (OSError, OverflowError) as error:
            raise InputError(
                f"cannot serve the site on {host}:{port} ({error}): choose another --port"
            ) from None
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    timeout = 30

    def do_GET(self) -> None:
        self.wfile.write(self._answer())

    def do_HEAD(self) -> None:
        self._answer()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer(self) -> bytes:
        path, _, query = self.path.partition("?")
        key = unquote(urlsplit(path).path).removeprefix("/")
        if not key or key.endswith("/"):
            key += "index.html"
        names = key.split("/")
        if len(key) > 250 or not key.isprintable() or "\\" in key or any(n[:1] in ("", ".") for n in names):
            return self._not_found()
        if "." not in names[-1]:
            kept = query and "?" + quote(query, safe=QUERY_SIGNS, encoding="latin-1")
            return self._head(HTTPStatus.MOVED_PERMANENTLY, {"Location": f"./{quote(names[-1])}/{kept}"})
        try:
            body = self.server.bucket.get(key)
        except OutageError:
            return self._head(HTTPStatus.BAD_GATEWAY)
        if body is None:
            return self._not_found()
        headers = {
            "Content-Type": content_type(key),
            "Cache-Control": cache_control(key),
            "Access-Control-Allow-Origin": "*",
        }
        return self._head(HTTPStatus.OK, headers, body)

    def _not_found(self) -> bytes:
        """Never kept by a cache, since tomorrow's address is missing only until midnight."""
        headers = {"Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
        page = None
        with suppress(OutageError):
            if page := self.server.bucket.get(NOT_FOUND_PAGE):
                headers["Content-Type"] = content_type(NOT_FOUND_PAGE)
        return self._head(HTTPStatus.NOT_FOUND, headers, page or b"")

    def _head(self, status: HTTPStatus, headers: dict[str, str] | None = None, body: bytes = b"") -> bytes:
        body = body or status.phrase.encode()
        self.send_response(status)
        plain = {"Content-Type": content_type("a.txt"), "X-Content-Type-Options": "nosniff"}
        for name, value in (plain | (headers or {}) | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        return body
