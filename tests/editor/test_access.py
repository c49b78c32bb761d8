import re

import pytest
from fastapi import APIRouter, UploadFile
from sqlalchemy import select

from puzzles.accounts.sign_in import THROTTLE_MINUTES
from puzzles.editor import app
from puzzles.editor.access import MOST_BYTES, desk_router, gate
from puzzles.editor.request import SIGN_IN_COOKIE
from puzzles.editor.routes import ROUTERS
from puzzles.editor.server import serve_editor
from puzzles.editor.wording import slot_url
from puzzles.errors import InputError
from puzzles.store.tables import SignIn
from tests.editor.desks import PASSWORD, OpenDesk
from tests.sites import day, key, slot_at

pytestmark = pytest.mark.xdist_group("editor")

ROUTES = [(method, route.path) for router in ROUTERS for route in router.routes for method in route.methods]
PUBLIC = {"/health", "/sign-in", "/sign-in/first"}
FOR_ADMINS = {"/people", "/people/change", "/people/disable", "/people/enable", "/people/remove", "/log"}
POSTS_FOR_ALL = {"/sign-out", "/account", "/themes/{language}/trial"}
PAGES_FOR_EDITORS = {"/runs/backfill", "/runs/release", "/runs/undo"}
PAGES_FOR_EDITORS |= {"/slots/{language}/{game}/{date}/" + page for page in ("edit", "list", "sponsor")}
PRIVATE = [(method, path) for method, path in ROUTES if path not in PUBLIC]


@pytest.fixture(scope="module")
def shared(tmp_path_factory, postgres):
    home = tmp_path_factory.mktemp("access")
    with OpenDesk(home, database_url=postgres.new_database(), languages="en,sv", days_ahead=1) as desk:
        yield desk


def address(path):
    values = {"language": "en", "game": "strands", "date": str(day(1))}
    return re.sub(r"\{(\w+)[^}]*\}", lambda name: values.get(name[1], "x"), path)


def may(name, method, path):
    if path in FOR_ADMINS:
        return name == "admin"
    if name == "viewer":
        return path in POSTS_FOR_ALL if method == "POST" else path not in PAGES_FOR_EDITORS
    return name != "swedish" or "{language}" not in path


def signing_in(desk, name, password, headers=(), **fields):
    client = desk.client(None, scripted=False)
    token = re.search(r'name="csrf" value="(\w+)"', client.get("/sign-in").text)[1]
    form = {"csrf": token, "name": name, "password": password, **fields}
    return client.post("/sign-in", data=form, headers=dict(headers))


@pytest.mark.parametrize("name", ["admin", "editor", "swedish", "viewer"])
def test_every_route_admits_just_the_roles_that_it_should(shared, name):
    client = shared.client(name)
    assert {path for _, path in ROUTES} >= PUBLIC | FOR_ADMINS | POSTS_FOR_ALL | PAGES_FOR_EDITORS
    for method, path in sorted(PRIVATE, key=lambda route: route[1] == "/sign-out"):
        status = client.request(method, address(path)).status_code
        assert (status != 403, status != 401, status < 500) == (may(name, method, path), True, True), path


def test_with_no_account_only_sign_in_health_and_static_files_answer(shared):
    stranger = shared.client(None, scripted=False)
    token = re.search(r'name="csrf" value="(\w+)"', stranger.get("/sign-in").text)[1]
    stranger.cookies[SIGN_IN_COOKIE] = "made up"
    for method, path in PRIVATE:
        answer = stranger.request(method, address(path), headers={"X-CSRF-Token": token})
        sent_on = answer.status_code == 303 and answer.headers["location"].startswith("/sign-in")
        assert sent_on if method == "GET" else answer.status_code == 401, path
    statuses = [
        stranger.get(path).status_code for path in ("/health", "/static/desk.js", "/docs", "/openapi.json")
    ]
    assert statuses == [200, 200, 404, 404]


def test_every_change_needs_this_browsers_csrf_token(shared):
    client, other = shared.client("admin"), shared.client("admin")
    for token in "", "made up", other.headers["X-CSRF-Token"]:
        client.headers.update({"X-CSRF-Token": token})
        for path in (path for method, path in ROUTES if method == "POST"):
            answer = client.post(address(path), data={"revision": 1})
            assert (answer.status_code, "another site" in answer.text) == (403, True), path


def test_an_editor_cannot_reach_another_language_through_a_form_or_a_list(shared):
    swedish, english = shared.client("swedish"), f"en/strands/{day(1)}/1"
    forms = {
        "/queue/approve": {"slot": [f"sv/strands/{day(1)}/1", english]},
        "/queue/unapprove": {"slot": english},
        "/bans/sv/replace": {"slot": english},
        "/runs/backfill": {"first": "today", "last": "today", "lang": "en", "game": "strands"},
        slot_url(key(1, language="sv"), "move"): {"revision": 1, "to": english},
    }
    assert {swedish.post(path, data=form).status_code for path, form in forms.items()} == {403}
    assert slot_at(shared.site, key(1, language="sv")).state == "draft"
    assert swedish.get("/queue?lang=en").status_code == 403
    for path in "/", "/queue", "/queue/sheet":
        page = swedish.get(path).text
        assert ("sv/strands/" in page, "en/strands/" in page) == (True, False)


def test_every_answer_has_a_strict_policy_and_drafts_are_never_cached(shared):
    client = shared.client()
    for path in "/", "/nowhere", "/static/base.css", slot_url(key(1), "play"):
        headers = client.get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["cache-control"] == ("no-cache" if "static" in path else "no-store")


def test_the_cookie_is_guarded_and_is_not_stored(shared):
    shared.token("editor")
    plain = signing_in(shared, "Editor", PASSWORD).headers["set-cookie"]
    proxied = signing_in(shared, "editor", PASSWORD, {"X-Forwarded-Proto": "https"}).headers["set-cookie"]
    assert ["HttpOnly" in plain, "SameSite=lax" in plain, "Secure" in plain] == [True, True, False]
    assert "Secure" in proxied
    with shared.site.store.reading() as session:
        assert not any(stored in plain for stored in session.scalars(select(SignIn.token_hash)))


@pytest.mark.parametrize("to", ["//example.com", "https://example.com", "/\\example.com", "/\t/example.com"])
def test_signing_in_never_leads_to_another_site(shared, to):
    shared.token("editor")
    assert signing_in(shared, "editor", PASSWORD, to=to).headers["location"] == "/"


def test_guessing_is_throttled_for_a_while_even_when_the_guess_is_right(new_desk):
    desk = new_desk(stocked=False)
    desk.token("editor")
    assert [signing_in(desk, "editor", "a guess").status_code for _ in range(6)] == [400] * 5 + [429]
    assert signing_in(desk, "editor", PASSWORD).status_code == 429
    desk.site.clock.advance(minutes=THROTTLE_MINUTES)
    assert signing_in(desk, "editor", PASSWORD).status_code == 303


def test_signing_out_a_new_password_and_two_weeks_each_end_a_sign_in(new_desk):
    desk = new_desk(stocked=False)
    leaving, changing, elsewhere, idle = (
        desk.client(name) for name in ("admin", "editor", "editor", "viewer")
    )
    cookie = {"Cookie": f"{SIGN_IN_COOKIE}={leaving.cookies[SIGN_IN_COOKIE]}"}
    leaving.post("/sign-out")
    assert leaving.get("/", headers=cookie).status_code == 401
    assert changing.post("/account", data={"current": "wrong", "password": PASSWORD * 2}).status_code == 400
    assert changing.post("/account", data={"current": PASSWORD, "password": PASSWORD * 2}).status_code == 200
    assert (elsewhere.get("/").status_code, idle.get("/").status_code) == (401, 200)
    desk.site.clock.advance(days=14)
    assert idle.get("/").status_code == 401


def test_only_the_latest_first_link_works_and_none_is_offered_once_there_is_an_admin(new_desk):
    desk = new_desk(stocked=False)
    stranger = desk.client(None)
    with serve_editor(desk.site, "127.0.0.1", 0) as later:
        assert [stranger.get(link).status_code for link in (desk.first_link, later.first_link)] == [403, 200]
        desk.token("admin")
        assert stranger.get(later.first_link).status_code == 403
    with serve_editor(desk.site, "127.0.0.1", 0) as last:
        assert last.first_link is None


def test_a_port_that_is_taken_is_refused_in_one_line(shared):
    port = int(shared.url.rstrip("/").rpartition(":")[2])
    with (
        pytest.raises(InputError, match="choose another --port"),
        serve_editor(shared.site, "127.0.0.1", port),
    ):
        pass


def test_a_request_past_the_limit_is_refused_whether_or_not_it_declares_its_length(shared):
    body, form = b"word=" + b"a" * MOST_BYTES, {"Content-Type": "application/x-www-form-urlencoded"}
    for content in body, iter([body]):
        assert shared.client().post("/bans/en", content=content, headers=form).status_code == 413


def test_a_route_for_uploads_has_its_own_limit_and_a_router_with_no_gate_is_refused(new_desk, monkeypatch):
    router = desk_router()

    @router.post("/upload")
    @gate(megabytes=1)
    def upload(file: UploadFile):
        return file.size

    monkeypatch.setattr(app, "ROUTERS", [router])
    desk = new_desk(stocked=False)
    client = desk.client()
    form = {"csrf": client.headers.pop("X-CSRF-Token")}
    assert client.post("/upload", data=form, files={"file": b"a" * 900_000}).json() == 900_000
    assert client.post("/upload", data=form, files={"file": b"a" * 1_400_000}).status_code == 413

    bare = APIRouter()
    bare.get("/open")(upload)
    monkeypatch.setattr(app, "ROUTERS", [bare])
    with pytest.raises(TypeError, match="no access checks"):
        app.create_app(desk.site)


def test_junk_in_a_form_is_never_a_server_error(new_desk):
    desk = new_desk(days_ahead=1)
    client = desk.client("admin")
    names = "clue word words out to slot theme version game date until from before first last lang"
    sound = {"standing": "bonus", "change": "{}"}
    for junk in "\x00", "9" * 30, "<b>é😀/../a/1", "a" * 600:
        fields = dict.fromkeys([*names.split(), "name", "role", "reason", "note", "key"], junk)
        for method, path in (route for route in PRIVATE if route[1] != "/sign-out"):
            revision = slot_at(desk.site, key(1)).revision
            for form in sound | {"revision": revision}, {"revision": revision, "change": junk, "skip": junk}:
                where = {"params" if method == "GET" else "data": fields | form}
                assert client.request(method, address(path), **where).status_code < 500, (path, junk)
