import logging
from contextlib import ExitStack

import pytest

from shortorder import Client
from tests.shortorder.games import OPTIONS
from tests.shortorder.proxy import Proxy
from tests.support.players import ADMIN_KEY
from tests.support.server import ServerThread


@pytest.fixture(params=OPTIONS)
def ruleset(request):
    return request.param


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    """One server is enough: a client cannot tell which database is behind it."""
    database = f"sqlite:///{tmp_path_factory.mktemp('kit') / 'games.db'}"
    with ServerThread(database, admin_key=ADMIN_KEY) as server:
        yield server.url


@pytest.fixture
def client(url):
    with Client(url) as client:
        yield client


@pytest.fixture
def operator(url):
    with Client(url, api_key=ADMIN_KEY) as operator:
        yield operator


@pytest.fixture
def new_player(client, url):
    """Makes a player, and returns them with a client of their own."""

    def new_player(name="Ada", via=url):
        player = client.create_player(name)
        return player, clients.enter_context(Client(via, token=player["token"]))

    with ExitStack() as clients:
        yield new_player


@pytest.fixture
def proxy(url):
    with Proxy(url) as proxy:
        yield proxy


@pytest.fixture(autouse=True)
def bot_log(monkeypatch):
    """Undo what `shortorder bot` does to the logger, which `caplog` listens to."""
    log = logging.getLogger("shortorder.bot")
    monkeypatch.setattr(log, "handlers", [])
    monkeypatch.setattr(log, "propagate", True)
