"""A site with the editors' app on a real socket, and people signed in to it."""

from contextlib import ExitStack
from functools import cache

import httpx
from argon2 import PasswordHasher
from axe_playwright_python.sync_playwright import Axe
from sqlalchemy import func, select

from puzzles.accounts.people import login_of
from puzzles.accounts.sign_in import new_token
from puzzles.editor.request import SIGN_IN_COOKIE, csrf_token
from puzzles.editor.server import serve_editor
from puzzles.pipeline.runs import run_nightly
from puzzles.store.slots import find_slot, newest_revision
from puzzles.store.tables import Account, AuditEntry
from tests.sites import open_site

PASSWORD = "a long enough password"
ACCOUNTS = {
    "admin": {"role": "admin", "languages": ""},
    "editor": {"role": "editor", "languages": "en"},
    "swedish": {"role": "editor", "languages": "sv"},
    "viewer": {"role": "viewer", "languages": ""},
}


@cache
def _password_hash():
    """A cheap one, for accounts whose hashing is not what is tested."""
    return PasswordHasher(time_cost=1, memory_cost=64).hash(PASSWORD)


class OpenDesk(ExitStack):
    def __init__(self, home, browser=None, stocked=True, **settings):
        super().__init__()
        self.site = self.enter_context(open_site(home, **settings))
        if stocked:
            run_nightly(self.site)
        self.url, self.first_link = self.enter_context(serve_editor(self.site, "127.0.0.1", 0))
        self._browser = browser
        self.page_errors = []

    def token(self, name, like=None):
        with self.site.store.writing() as session:
            if not session.get(Account, login_of(name)):
                fields = ACCOUNTS[like or name] | {"password_hash": _password_hash()}
                session.add(Account(login=login_of(name), name=name, **fields))
            return new_token(session, name, self.site.clock())

    def client(self, name="editor", scripted=True):
        """With no name, a stranger's."""
        client = self.enter_context(httpx.Client(base_url=self.url, timeout=60, verify=False))
        if name:
            token = self.token(name)
            client.cookies[SIGN_IN_COOKIE] = token
            client.headers["X-CSRF-Token"] = csrf_token(token)
        if scripted:
            client.headers["X-Desk"] = "1"
        return client

    def page(self, path="/", name="editor", like=None, **options):
        context = self.enter_context(self._browser().new_context(base_url=self.url, **options))
        context.set_default_timeout(30_000)
        if name:
            context.add_cookies([{"name": SIGN_IN_COOKIE, "value": self.token(name, like), "url": self.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: self.page_errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and self.page_errors.append(line.text))
        page.goto(path)
        return page

    def stored(self, key):
        """The slot, and its newest revision."""
        with self.site.store.reading() as session:
            slot = find_slot(session, key)
            return slot, newest_revision(session, slot)

    def puzzle(self, key):
        return self.stored(key)[1].puzzle

    def log_length(self):
        with self.site.store.reading() as session:
            return session.scalar(select(func.count(AuditEntry.id)))


def press(page, key):
    """Keys count only once the card that they decide on is there."""
    page.wait_for_load_state()
    page.locator("main:not([aria-busy])").wait_for()
    page.keyboard.press(key)


def click(page, name, within=None):
    """After the page's scripts have loaded: until then a form is sent the plain way."""
    button = (within or page).get_by_role("button", name=name).first
    button.wait_for()
    page.wait_for_load_state()
    page.locator("main:not([aria-busy])").wait_for()
    button.click()


@cache
def _axe():
    return Axe().axe_script


def faults(page):
    """Axe's serious and critical violations, and a page that scrolls sideways, as it is or on a phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    found = page.evaluate(
        """async () => (await axe.run({resultTypes: ['violations'], preload: false, iframes: false}))
            .violations.filter(({impact}) => ['serious', 'critical'].includes(impact))
            .map(({id, nodes}) => `${location.pathname} ${id}: ${nodes[0].html}`)"""
    )
    for size in {"width": 390, "height": 800}, page.viewport_size:
        page.set_viewport_size(size)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"{page.url} is wider than {size['width']}")
    return found
