import gc
import os

import pytest

from tests.support.api import Api
from tests.support.players import ADMIN_KEY, OPERATOR
from tests.support.postgres import PostgresCluster, postgres_programs
from tests.support.server import ServerThread

DATABASES = ("sqlite", "postgres")


@pytest.fixture(scope="session")
def postgres():
    if postgres_programs() is None:
        if os.environ.get("CI"):
            pytest.fail("Postgres must be installed in CI")
        pytest.skip("Postgres is not installed")
    with PostgresCluster(fsync=False) as cluster:
        yield cluster


def _empty_database(request, folder):
    if request.param == "sqlite":
        return f"sqlite:///{folder / 'games.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(params=DATABASES)
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    url = _empty_database(request, tmp_path)
    cluster = request.param == "postgres" and request.getfixturevalue("postgres")
    yield url
    if cluster:
        cluster.drop_database(url)


@pytest.fixture(params=DATABASES, scope="session")
def server(request, tmp_path_factory):
    """One server on each kind of database, shared by the tests that need nothing special."""
    database = _empty_database(request, tmp_path_factory.mktemp("server"))
    with ServerThread(database, admin_key=ADMIN_KEY) as running:
        yield running


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client


@pytest.fixture
def operator(server):
    with Api(server.url, headers=OPERATOR) as client:
        yield client


def pytest_collection_finish():
    """Spare the garbage collector from walking every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
