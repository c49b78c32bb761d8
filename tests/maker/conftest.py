import pytest

from puzzles.rendering.site import Site
from puzzles.rendering.site_settings import SiteSettings
from tests.maker.modules import Modules
from tests.samples import sample_document
from tests.site.conftest import tab  # noqa: F401
from tests.site.hosting import Host


@pytest.fixture(scope="session")
def maker_host():
    """English and Swedish, with the maker on. Tests must not change its files."""
    with Host() as host:
        documents = [sample_document("strands", language) for language in ("en", "sv")]
        host.publish(Site(SiteSettings(maker=True)), documents)
        yield host


@pytest.fixture(scope="session")
def modules(browser, maker_host):
    with browser.new_context() as context:
        yield Modules(context.new_page(), maker_host)
