"""The gate in front of every route: account, role, language, CSRF token and size limit.

Unless a route is marked otherwise, it needs an account, a change needs an editor, and a `{language}`
in its path must be one of the account's.
"""

import hmac
import secrets
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.types import Message

from puzzles.accounts.people import Person
from puzzles.accounts.sign_in import signed_in
from puzzles.editor.request import GUEST_COOKIE, SIGN_IN_COOKIE, DeskRequest, csrf_token
from puzzles.textfile import MEGABYTE

F = TypeVar("F", bound=Callable[..., Any])
Audience = Literal["anyone", "account", "editor", "admin"]
MOST_BYTES = 256 * 1024
MOST_FIELDS = 5_000
READING = ("GET", "HEAD")


class StaleFormError(HTTPException):
    """The CSRF token is wrong, most often because its editor has signed in again since."""


@dataclass(frozen=True)
class Gate:
    audience: Audience | None = None
    most_bytes: int = MOST_BYTES


def gate(audience: Audience | None = None, *, megabytes: int | None = None) -> Callable[[F], F]:
    """Mark a route's function, below its `@router` line. `megabytes` raises the size limit for an upload."""

    def mark(endpoint: F) -> F:
        vars(endpoint)["gate"] = Gate(
            audience, megabytes * MEGABYTE + MOST_BYTES if megabytes else MOST_BYTES
        )
        return endpoint

    return mark


class DeskRoute(APIRoute):
    """The checks come before FastAPI reads the body, so a stranger cannot make it read one."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        marked: Gate = getattr(self.endpoint, "gate", Gate())

        async def guarded(request: Request) -> Response:
            request, reading = _limited(request, marked.most_bytes), request.method in READING
            audience = marked.audience or ("account" if reading else "editor")
            request.state.decides = audience == "editor" and not reading
            person = None if audience == "anyone" else await run_in_threadpool(_person, request)
            if person is None:
                request.state.token = request.cookies.get(GUEST_COOKIE) or secrets.token_urlsafe(32)
            else:
                request.state.person, request.state.token = person, request.cookies[SIGN_IN_COOKIE]
                _admit(DeskRequest(request), audience)
            try:
                if not reading:
                    await _require_csrf_token(request)
                return await handle(request)
            finally:
                await request.close()

        return guarded


def desk_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=DeskRoute)


def _person(request: Request) -> Person:
    if token := request.cookies.get(SIGN_IN_COOKIE):
        pipeline = DeskRequest(request).pipeline
        with pipeline.store.reading() as session:
            if person := signed_in(session, token, pipeline.clock()):
                return person
    raise HTTPException(401, "you are signed out: sign in, then try again")


def _admit(asked: DeskRequest, audience: Audience) -> None:
    if audience == "admin" and not asked.person.is_admin:
        raise HTTPException(403, "only an admin can do this")
    if audience == "editor" and not asked.person.edits:
        raise HTTPException(403, "your account can look but not change: ask an admin for the editor role")
    if language := asked.http.path_params.get("language"):
        asked.require(language)


async def _require_csrf_token(request: Request) -> None:
    form = await request.form(max_files=1, max_fields=MOST_FIELDS)
    request.state.form = form
    given = str(request.headers.get("x-csrf-token") or form.get("csrf", ""))
    if not hmac.compare_digest(given.encode(errors="replace"), csrf_token(request.state.token).encode()):
        raise StaleFormError(403, "this form is out of date, or came from another site: reload the page")


def _limited(request: Request, most: int) -> Request:
    limit = f"{most // MEGABYTE} MB" if most >= MEGABYTE else f"{most // 1024} kB"
    too_large = HTTPException(413, f"the request is larger than the limit of {limit}")
    declared, received = request.headers.get("content-length", ""), 0
    if declared.isdecimal() and int(declared[:30]) > most:
        raise too_large

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > most:
            raise too_large
        return message

    return Request(request.scope, receive)
