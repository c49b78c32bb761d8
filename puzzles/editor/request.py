"""One request as a route sees it: who is asking, of which site, and the ways to answer."""

import datetime as dt
import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from puzzles.accounts.people import Person
from puzzles.accounts.sign_in import SIGNED_IN_FOR
from puzzles.dates import parse_date
from puzzles.editor.desk import Desk
from puzzles.editor.wording import sentence
from puzzles.editorial.audit import Actor
from puzzles.errors import quoted
from puzzles.pipeline.context import Pipeline
from puzzles.pipeline.standby import refresh_standby
from puzzles.settings import Series
from puzzles.store.tables import SlotKey

SIGN_IN_COOKIE, GUEST_COOKIE = "puzzles_desk", "puzzles_guest"


def csrf_token(cookie: str) -> str:
    """Tied to the browser's cookie, which cannot be worked out from it."""
    return hmac.new(cookie.encode(errors="replace"), b"csrf", hashlib.sha256).hexdigest()


class Undo(NamedTuple):
    """The request that takes an action back."""

    url: str
    fields: list[tuple[str, object]]


@dataclass(frozen=True)
class DeskRequest:
    http: Request

    @property
    def desk(self) -> Desk:
        desk: Desk = self.http.app.state.desk
        return desk

    @property
    def pipeline(self) -> Pipeline:
        return self.desk.pipeline

    @property
    def person(self) -> Person:
        person: Person = self.http.state.person
        return person

    @property
    def actor(self) -> Actor:
        return self.pipeline.actor(self.person.name)

    @property
    def series(self) -> list[Series]:
        """Those that the person may see."""
        return [each for each in self.pipeline.settings.scheduled if self.person.sees(each.language)]

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(series.language for series in self.series))

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys(series.id for series in self.series))

    @property
    def address(self) -> str:
        return self.http.client.host if self.http.client else ""

    @property
    def is_scripted(self) -> bool:
        """Whether our own script sent the request, and will show the answer in the page that it is on."""
        return "x-desk" in self.http.headers

    def require(self, language: str) -> None:
        if not self.person.sees(language):
            raise HTTPException(403, f"your account is limited to {', '.join(self.person.languages)}")
        if language not in self.languages:
            raise HTTPException(404, f"this site has no edition in {quoted(language)}")

    def key(self, language: str, game: str, date: str) -> SlotKey:
        self.require(language)
        if not any((series.language, series.id) == (language, game) for series in self.series):
            raise HTTPException(404, f"this site does not publish {quoted(game)} in {language}")
        return SlotKey(self.date(date, language), language, game)

    def date(self, text: str, language: str | None = None) -> dt.date:
        return parse_date(text, self.today(language))

    def today(self, language: str | None = None) -> dt.date:
        return self.pipeline.settings.today(self.pipeline.clock(), language)

    def seen(self, names: Iterable[str]) -> dict[SlotKey, int]:
        """Slots with the revisions that a page showed, each as `wording.seen_name` writes it."""
        seen = {}
        for name in names:
            *place, revision = name.split("/")
            if len(place) != 3 or not (revision.isdecimal() and len(revision) < 7):
                raise HTTPException(400, f"{quoted(name)} names no puzzle: reload the page")
            seen[self.key(*place)] = int(revision)
        return seen

    def page(self, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        state = self.http.state
        common = {
            "request": self,
            "person": getattr(state, "person", None),
            "csrf": csrf_token(getattr(state, "token", "")),
        }
        return HTMLResponse(self.desk.templates.get_template(template).render(common | values), status)

    def done(
        self, location: str, message: str = "", undo: Undo | None = None, warned: bool = False, **more: object
    ) -> Response:
        """The answer to a change that was made. `warned` says that the message tells of something undone.

        An editor's change is reported only once the standby has it too, or with the warning that it has not.
        """
        if message and self.http.state.decides and (warning := refresh_standby(self.pipeline)):
            message, warned = f"{sentence(message)} {sentence(warning)}", True
        message = sentence(self.desk.titled(message))
        if self.is_scripted:
            told = {"location": location, "message": message, "undo": undo and undo._asdict()}
            return JSONResponse(told | {"warned": warned} | more)
        if warned:
            return self.page("warning.html", message=message, location=location)
        return RedirectResponse(location, 303)

    def with_cookie(self, response: Response, name: str, value: str | None) -> Response:
        """None removes it."""
        forwarded = self.http.headers.get("x-forwarded-proto", "")
        secure = self.http.url.scheme == "https" or forwarded.startswith("https")
        age = int(SIGNED_IN_FOR.total_seconds()) if value else 0
        response.set_cookie(name, value or "", age, secure=secure, httponly=True, samesite="lax")
        return response


async def _desk_request(request: Request) -> DeskRequest:
    return DeskRequest(request)


CurrentRequest = Annotated[DeskRequest, Depends(_desk_request)]


async def _slot_key(request: CurrentRequest, language: str, game: str, date: str) -> SlotKey:
    return request.key(language, game, date)


Key = Annotated[SlotKey, Depends(_slot_key)]
SLOT = "/slots/{language}/{game}/{date}"
