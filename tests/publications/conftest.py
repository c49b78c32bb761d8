import pytest

from puzzles.rendering.site import Site
from tests.cli.conftest import puzzles  # noqa: F401
from tests.faults.conftest import proxy  # noqa: F401
from tests.operations.conftest import hook  # noqa: F401
from tests.publications.papers import GROUP, papers


@pytest.fixture(scope="session")
def load_pages_once():
    """Each look is loaded once, unless it has templates of its own, which a test may change."""
    loaded = {}

    def load(settings, *more):
        if (name := repr((settings, more))) not in loaded or settings.templates:
            loaded[name] = Site(settings, *more)
        return loaded[name]

    return load


@pytest.fixture
def group(new_site, remembering, tmp_path):
    """Opens the one desk again and again, with changes to its papers."""

    def group(*home, settings=None, days=0, folder=tmp_path, **changes):
        site = new_site(*home, **GROUP | {"publications": papers(folder, **changes)} | (settings or {}))
        site.clock.advance(days=days)
        return site

    return group
