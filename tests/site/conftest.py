import pytest

from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.site.hosting import Host

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="session")
def site():
    return Site(SiteSettings())


@pytest.fixture
def host():
    with Host() as server:
        yield server


@pytest.fixture
def tab(browser):
    """Opens a page in a new browser profile. A script error fails the test, as does a breach of the
    policy, such as a request to a third party."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

    def open_tab(**options):
        contexts.append(browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce"} | options))
        contexts[-1].on("page", watch)
        return contexts[-1].new_page()

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def start(site, host, tab):
    """Publishes puzzles, and opens the first with its rules dismissed."""

    def start_playing(document, *others, **options):
        host.publish(site, [document, *others])
        page = tab(**options)
        page.clock.install()
        page.goto(host.address(document))
        page.keyboard.press("Escape")
        return page

    return start_playing
