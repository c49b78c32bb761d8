import pytest

from tests.cli.conftest import puzzles  # noqa: F401
from tests.editor.conftest import new_desk  # noqa: F401


@pytest.fixture
def new_site(new_site, remembering):
    return new_site
