import pytest

from tests.support.api import Api
from tests.support.players import ADMIN_KEY
from tests.support.server import ServerThread, WallClock


@pytest.fixture
def clock():
    return WallClock()


@pytest.fixture
def timed(database, clock):
    """A server of the test's own, whose time is `clock`, with a client as `api`."""
    with (
        ServerThread(database, clock, admin_key=ADMIN_KEY) as server,
        Api(server.url) as server.api,
    ):
        yield server
