"""One's own account, and the admin's list of everyone's."""

from fastapi import Response

from puzzles.accounts import people, sign_in
from puzzles.editor.access import desk_router, gate
from puzzles.editor.fields import Text, Texts
from puzzles.editor.request import SIGN_IN_COOKIE, CurrentRequest, DeskRequest
from puzzles.editorial.review import RefusedError

router = desk_router()


@router.post("/sign-out")
@gate("account")
def leave(request: CurrentRequest) -> Response:
    with request.pipeline.store.writing() as session:
        sign_in.sign_out(session, request.http.state.token)
    return request.with_cookie(request.done("/sign-in"), SIGN_IN_COOKIE, None)


@router.get("/account")
def own_account(request: CurrentRequest) -> Response:
    return request.page("account.html", shortest=people.SHORTEST_PASSWORD)


@router.post("/account")
@gate("account")
def change_own_password(request: CurrentRequest, current: Text = "", password: Text = "") -> Response:
    store, (name, now) = request.pipeline.store, request.actor
    proof = sign_in.sign_in(store, name, current, request.address, now)  # throttled, as any other guess is
    with store.writing() as session:
        sign_in.sign_out(session, proof)
        people.set_password(session, name, password, request.actor)
        token = sign_in.new_token(session, name, now)
    done = request.done("/account", "Your password is changed, and your other browsers are signed out")
    return request.with_cookie(done, SIGN_IN_COOKIE, token)


@router.get("/people")
@gate("admin")
def everyone(request: CurrentRequest) -> Response:
    with request.pipeline.store.reading() as session:
        listed = people.people(session)
    return request.page("people.html", people=listed, roles=people.ROLES, shortest=people.SHORTEST_PASSWORD)


@router.post("/people")
@gate("admin")
def add(
    request: CurrentRequest, name: Text = "", password: Text = "", role: Text = "", lang: Texts = ()
) -> Response:
    with request.pipeline.store.writing() as session:
        person = people.add_account(session, name, password, role, _languages(role, lang), request.actor)
    return request.done("/people", f"Added {person.name}")


@router.post("/people/change")
@gate("admin")
def change(
    request: CurrentRequest, name: Text = "", password: Text = "", role: Text = "", lang: Texts = ()
) -> Response:
    _require_another(request, name)
    with request.pipeline.store.writing() as session:
        person = people.set_role(session, name, role, _languages(role, lang), request.actor)
        if password:
            people.set_password(session, name, password, request.actor)
    return request.done("/people", f"Saved {person.name}")


@router.post("/people/disable")
@gate("admin")
def disable(request: CurrentRequest, name: Text = "") -> Response:
    _require_another(request, name)
    with request.pipeline.store.writing() as session:
        person = people.set_disabled(session, name, True, request.actor)
    return request.done("/people", f"Disabled {person.name}, who is now signed out")


@router.post("/people/enable")
@gate("admin")
def enable(request: CurrentRequest, name: Text = "") -> Response:
    with request.pipeline.store.writing() as session:
        person = people.set_disabled(session, name, False, request.actor)
    return request.done("/people", f"Enabled {person.name}, who can sign in again")


@router.post("/people/remove")
@gate("admin")
def remove(request: CurrentRequest, name: Text = "") -> Response:
    _require_another(request, name)
    with request.pipeline.store.writing() as session:
        people.remove_account(session, name, request.actor)
    return request.done("/people", f"Removed {name}, who is now signed out")


def _languages(role: str, ticked: tuple[str, ...]) -> tuple[str, ...]:
    """An admin has them all, whichever were left ticked."""
    return () if role == "admin" else ticked


def _require_another(request: DeskRequest, name: str) -> None:
    """So the app cannot be left without an admin."""
    if people.login_of(name) == people.login_of(request.person.name):
        raise RefusedError("you cannot change or remove your own account here: ask another admin")
