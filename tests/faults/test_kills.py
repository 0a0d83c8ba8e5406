"""`kill -9` at a random moment, under load from all three games."""

import time
from random import Random

import pytest

from tests.faults.checker import verify
from tests.faults.load import Load
from tests.support.forked import ForkedServer
from tests.support.length import length

KILLS = length(3, 200)

pytestmark = pytest.mark.long


def kill_under_load(database, servers):
    rng = Random(1)
    with Load(servers, seed=1) as load:
        load.wait_for_every_game()
        for _ in range(KILLS):
            load.wait_for("acknowledged", rng.randint(1, 12))
            time.sleep(rng.random() / 50)
            victim = rng.choice(servers)
            victim.kill()
            victim.start()
        load.wait_for_every_game()
        load.wait_for_timers()
    print(f"{KILLS} kills:", verify(database, load))
    assert not [server.log for server in servers if '"level": "error"' in server.log]


def test_killing_the_server_loses_and_doubles_nothing(database):
    with ForkedServer(database) as server:
        kill_under_load(database, [server])


def test_killing_either_of_two_servers_loses_and_doubles_nothing(postgres):
    database = postgres.new_database()
    with ForkedServer(database) as one, ForkedServer(database) as other:
        kill_under_load(database, [one, other])
