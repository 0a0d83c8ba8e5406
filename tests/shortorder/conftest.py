import pytest

from shortorder import Client
from tests.shortorder.games import OPTIONS
from tests.shortorder.proxy import Proxy
from tests.support.server import ServerThread


@pytest.fixture(params=OPTIONS)
def ruleset(request):
    return request.param


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    """One server is enough: a client cannot tell which database is behind it."""
    with ServerThread(f"sqlite:///{tmp_path_factory.mktemp('kit') / 'games.db'}") as server:
        yield server.url


@pytest.fixture
def client(url):
    with Client(url) as client:
        yield client


@pytest.fixture
def proxy(url):
    with Proxy(url) as proxy:
        yield proxy
