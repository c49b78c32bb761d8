"""All that needs no account: health, and signing in."""

from fastapi import HTTPException, Response

from puzzles.accounts import sign_in
from puzzles.accounts.people import SHORTEST_PASSWORD, has_admin
from puzzles.editor.access import desk_router, gate
from puzzles.editor.fields import Text
from puzzles.editor.request import GUEST_COOKIE, SIGN_IN_COOKIE, CurrentRequest
from puzzles.editor.wording import own_page
from puzzles.errors import OutageError

router = desk_router()


@router.get("/health")
@gate("anyone")
def health(request: CurrentRequest) -> Response:
    try:
        request.pipeline.store.ping()
    except OutageError:
        return Response('{"ok":false}', 503, media_type="application/json")
    return Response('{"ok":true}', media_type="application/json")


@router.get("/sign-in")
@gate("anyone")
def sign_in_form(request: CurrentRequest, to: str = "/") -> Response:
    with request.pipeline.store.reading() as session:
        page = request.page("sign-in.html", to=to, has_admin=has_admin(session))
    return request.with_cookie(page, GUEST_COOKIE, request.http.state.token)


@router.post("/sign-in")
@gate("anyone")
def enter(request: CurrentRequest, name: Text = "", password: Text = "", to: Text = "/") -> Response:
    token = sign_in.sign_in(request.pipeline.store, name, password, request.address, request.pipeline.clock())
    return request.with_cookie(request.done(own_page(to, "/")), SIGN_IN_COOKIE, token)


@router.get("/sign-in/first")
@gate("anyone")
def first_admin_form(request: CurrentRequest, key: str = "") -> Response:
    with request.pipeline.store.reading() as session:
        if not sign_in.opens_first_link(session, key):
            raise HTTPException(403, "this link has been used, or a later start has replaced it")
    page = request.page("first-admin.html", key=key, shortest=SHORTEST_PASSWORD)
    return request.with_cookie(page, GUEST_COOKIE, request.http.state.token)


@router.post("/sign-in/first")
@gate("anyone")
def create_first_admin(
    request: CurrentRequest, key: Text = "", name: Text = "", password: Text = ""
) -> Response:
    with request.pipeline.store.writing() as session:
        token = sign_in.create_first_admin(session, key, name, password, request.pipeline.clock())
    return request.with_cookie(
        request.done("/", "Welcome. Add your colleagues under People"), SIGN_IN_COOKIE, token
    )
