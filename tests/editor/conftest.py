from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.editor.desks import OpenDesk

expect.set_options(timeout=30_000)


@pytest.fixture
def new_desk(request, tmp_path, postgres, remembering):
    """Opens desks on PostgreSQL. A script error or a breach of the security policy fails the test."""
    desks = []

    def open_desk(**settings):
        if "database_url" not in settings:
            settings["database_url"] = postgres.new_database()
        home = tmp_path / f"home{len(desks)}"
        desks.append(
            opened.enter_context(OpenDesk(home, lambda: request.getfixturevalue("browser"), **settings))
        )
        return desks[-1]

    with ExitStack() as opened:
        yield open_desk
    assert [error for desk in desks for error in desk.page_errors] == []


@pytest.fixture
def desk(new_desk):
    return new_desk()
