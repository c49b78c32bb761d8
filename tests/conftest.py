import gc
import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from tools.testbed.browser import QUIET_FLAGS, find_chromium

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A developer's own database, bucket or Prefect server must never see a test.
for name in list(os.environ):
    if name.startswith(("PUZZLES_", "AWS_", "PREFECT_")) and name != "PUZZLES_CACHE":
        del os.environ[name]
os.environ.update(
    AWS_EC2_METADATA_DISABLED="true", AWS_CONFIG_FILE=os.devnull, NO_PROXY="127.0.0.1,localhost"
)


def pytest_configure(config):
    config.addinivalue_line("markers", "unmigrated: `database_url` and `new_site` start with no tables")


def pytest_collection_finish():
    """Or the collector would go through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def s3_warming_up(request):
    """SeaweedFS makes writes wait for its first 15 s, which other tests can use."""
    if any("s3_server" in item.fixturenames for item in request.session.items):
        request.getfixturevalue("s3_server")


@pytest.fixture(scope="session")
def make_once():
    from puzzles.games.making import make

    return cache(make)


@pytest.fixture(scope="session")
def load_pages_once():
    """Sites that are made from the package's own files alone, which no test changes."""
    from puzzles.config import language_folder
    from puzzles.games.registry import GAME_IDS
    from puzzles.rendering.site import Site

    loaded = {}

    def load(settings, games, billings):
        if settings.templates or settings.logo or language_folder() or set(games) != set(GAME_IDS):
            return Site(settings, games, billings)
        if (inputs := repr((settings, games, billings))) not in loaded:
            loaded[inputs] = Site(settings, games, billings)
        return loaded[inputs]

    return load


@pytest.fixture
def remembering(make_once, load_pages_once, monkeypatch):
    """For tests that are about neither: no puzzle is made twice, nor the default templates loaded again."""
    monkeypatch.setattr("puzzles.pipeline.batches.make", make_once)
    monkeypatch.setattr("puzzles.pipeline.context.Site", load_pages_once)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def postgres():
    from tools.testbed.servers import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def s3_server():
    from tools.testbed.servers import S3

    with S3() as server:
        yield server


@pytest.fixture(scope="session")
def one_loader():
    """Or each client would parse the megabytes of JSON that describe S3."""
    from botocore.loaders import create_loader

    return cache(create_loader)


@pytest.fixture
def s3(s3_server, one_loader, monkeypatch):
    """The S3 server, with its address and keys in the environment."""
    monkeypatch.setattr("botocore.session.create_loader", one_loader)
    for name, value in s3_server.environment.items():
        monkeypatch.setenv(name, value)
    return s3_server


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    from puzzles.store.schema import open_store

    path = tmp_path_factory.mktemp("migrated") / "puzzles.db"
    open_store(f"sqlite:///{path}").close()
    return path


@pytest.fixture
def migrated(request):
    """Whether the test's databases start as copies of a migrated one, which is quicker than migrating."""
    return not request.node.get_closest_marker("unmigrated")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path, migrated, migrated_file):
    """A database of each kind, with no rows."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database(migrated)
    if migrated:
        shutil.copy(migrated_file, tmp_path / "puzzles.db")
    return f"sqlite:///{tmp_path}/puzzles.db"


@pytest.fixture
def new_site(tmp_path, migrated, migrated_file):
    """Opens sites as `tests.sites.open_site` does, all in one home unless given another, and closes them."""
    from tests.sites import open_site

    def new_site(home=tmp_path / "home", **settings):
        if migrated and "database_url" not in settings and not home.exists():
            home.mkdir(parents=True)
            shutil.copy(migrated_file, home / "puzzles.db")
        return opened.enter_context(open_site(home, **settings))

    with ExitStack() as opened:
        yield new_site
