import shutil

import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request, migrated_file, remembering):
    """Takes a site's folder, and gives the address of a database with no rows."""
    if request.param == "postgresql":
        server = request.getfixturevalue("postgres")
        return lambda folder: server.new_database()
    return lambda folder: f"sqlite:///{shutil.copy(migrated_file, folder / 'puzzles.db')}"
