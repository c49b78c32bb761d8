"""The server that takes pages' events at `POST /v1/plays`."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus

from aiohttp import web

from puzzles.errors import InputError, OutageError
from puzzles.pipeline.context import Pipeline
from puzzles.plays.boards import Published
from puzzles.plays.counting import Counts
from puzzles.plays.events import MOST_BYTES, parse_event
from puzzles.plays.rate import EVENTS_A_MINUTE, RateLimit

PATH = "/v1/plays"
PORT = 8002
SECONDS_TO_SEND = 10
HEADERS = {"Access-Control-Allow-Origin": "*", "X-Content-Type-Options": "nosniff", "Server": "daily-puzzles"}
PREFLIGHT = {
    "Allow": "POST, OPTIONS",
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Max-Age": "86400",
}

log = logging.getLogger(__name__)


class Collector:
    def __init__(self, pipeline: Pipeline, rate: int, proxies: int) -> None:
        self.counts = Counts(pipeline)
        self._published, self._limit, self._proxies = Published(pipeline), RateLimit(rate), proxies

    async def answer(self, request: web.BaseRequest) -> web.Response:
        if request.path != PATH:
            return _answer(HTTPStatus.NOT_FOUND, f"POST events to {PATH}")
        if request.method == "OPTIONS":
            return _answer(HTTPStatus.NO_CONTENT, headers=PREFLIGHT)
        if request.method != "POST":
            return _answer(HTTPStatus.METHOD_NOT_ALLOWED, "POST events here", PREFLIGHT)
        if not self._limit.allows(self._address(request)):
            said = f"an address may send {self._limit.events_a_minute:,} events a minute"
            return _answer(HTTPStatus.TOO_MANY_REQUESTS, said, {"Retry-After": "60"})
        try:
            return await self._take(request)
        except InputError as error:
            return _answer(HTTPStatus.BAD_REQUEST, str(error))
        except OutageError:
            return _answer(HTTPStatus.SERVICE_UNAVAILABLE, "the database does not answer")
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            return _answer(HTTPStatus.REQUEST_TIMEOUT, "the event did not arrive whole")
        except Exception:
            log.exception("Could not count an event")
            return _answer(HTTPStatus.INTERNAL_SERVER_ERROR, "the event was not counted")

    async def _take(self, request: web.BaseRequest) -> web.Response:
        if (body := await _body(request)) is None:
            return _answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"an event has at most {MOST_BYTES:,} bytes")
        event = parse_event(body)
        if (board := await self._published.board(event.key, event.revision)) is None:
            return _answer(HTTPStatus.NOT_FOUND, "no such puzzle is published")
        if request.headers.get("Sec-GPC") != "1":  # our pages send nothing then, but an app might
            self.counts.add(board, event)
        return _answer(HTTPStatus.NO_CONTENT)

    def _address(self, request: web.BaseRequest) -> str:
        """Each proxy adds the address that it heard from. What stands before theirs is the sender's word."""
        if self._proxies and (forwarded := request.headers.getall("X-Forwarded-For", ())):
            return ",".join(forwarded).split(",")[-self._proxies :][0].strip()
        return request.remote or ""


@contextmanager
def serve_collector(
    site: Pipeline, listener: socket.socket, rate: int = EVENTS_A_MINUTE, proxies: int = 0
) -> Iterator[str]:
    """Serve from a thread while the block lasts, and then store every count. It yields the address."""
    with listener, Pipeline(site.settings, site.clock) as pipeline:
        _ = pipeline.store  # opened before there are threads to race for it
        collector, stop = Collector(pipeline, rate, proxies), Future[None]()
        host, port = listener.getsockname()[:2]
        with collector.counts.stored_meanwhile(), ThreadPoolExecutor(1) as thread:
            try:
                serving = thread.submit(asyncio.run, _serve(collector, listener, stop))
                yield f"http://{f'[{host}]' if ':' in host else host}:{port}{PATH}"
            finally:
                stop.set_result(None)
            serving.result()


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot collect plays on {host}:{port} ({cause}): choose another {flag}") from None


async def _serve(collector: Collector, listener: socket.socket, stop: Future[None]) -> None:
    silent = logging.Logger("aiohttp", logging.CRITICAL)  # its lines name the sender's address
    server = web.Server(
        collector.answer,
        logger=silent,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=15,
        lingering_time=2,
    )
    runner = web.ServerRunner(server, shutdown_timeout=2)
    await runner.setup()
    await web.SockSite(runner, listener, backlog=1024).start()
    await asyncio.wrap_future(stop)
    await runner.cleanup()


async def _body(request: web.BaseRequest) -> bytes | None:
    """None as soon as it is known to be too long."""
    if (request.content_length or 0) > MOST_BYTES:
        return None
    if request.headers.get("Expect", "").lower() == "100-continue" and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    body = b""
    async with asyncio.timeout(SECONDS_TO_SEND):
        while len(body) <= MOST_BYTES and (more := await request.content.readany()):
            body += more
    return body if len(body) <= MOST_BYTES else None


def _answer(
    status: HTTPStatus, text: str | None = None, headers: dict[str, str] | None = None
) -> web.Response:
    return web.Response(status=status, text=text, headers=HEADERS | (headers or {}))
