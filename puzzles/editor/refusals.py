"""How each kind of error is answered. Whatever goes wrong, what the editor typed comes back."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from puzzles.accounts.sign_in import THROTTLE_MINUTES, ThrottledError
from puzzles.editor.access import StaleFormError
from puzzles.editor.request import DeskRequest
from puzzles.editor.wording import sentence, url
from puzzles.editorial.review import ChangedError, RefusedError
from puzzles.errors import OutageError, PuzzlesError

STATUSES = {ThrottledError: 429, RefusedError: 409, OutageError: 503}
TYPED = ("reason", "note", "clue", "spangrams", "words", "word", "also", "message", "name")


def answer_errors(app: FastAPI) -> None:
    for kind in PuzzlesError, HTTPException, RequestValidationError:
        app.add_exception_handler(kind, _answer)


def _answer(request: Request, error: Exception) -> Response:
    asked, (status, message) = DeskRequest(request), _describe(error)
    message = asked.desk.titled(message)
    response: Response
    if asked.is_scripted:
        told = {"error": sentence(message), "changed": isinstance(error, ChangedError)}
        told["stale"] = status == 401 or isinstance(error, StaleFormError)
        response = JSONResponse(told, status)
    elif status == 401 and request.method == "GET":
        here = f"{request.url.path}?{request.url.query}".removesuffix("?")
        response = RedirectResponse(url("/sign-in", to=here != "/" and here), 303)
    else:
        form = getattr(request.state, "form", {})
        typed = {name: form[name] for name in TYPED if form.get(name)}
        response = asked.page("refusal.html", status, message=message, typed=typed, missing=status == 404)
    if status == 429:
        response.headers["Retry-After"] = str(60 * THROTTLE_MINUTES)
    return response


def _describe(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return 400, f"{first['loc'][-1]}: {first['msg'].lower()}"
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400), str(error)
