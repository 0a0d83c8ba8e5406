import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from db.backends import sqlite
from tests.faults.outage import ride_out, under_load
from tests.support.api import Api, ok, refused
from tests.support.server import ServerThread

pytestmark = pytest.mark.long


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def intruder(file):
    with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as connection:
        yield connection


def test_service_returns_after_another_process_has_held_the_lock(file, intruder):
    with under_load(f"sqlite:///{file}") as (_, api, load):
        ride_out(api, load, lambda: intruder.execute("BEGIN IMMEDIATE"), intruder.rollback)


def test_service_returns_after_the_disk_has_been_full(file, intruder):
    def limit_files(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with under_load(f"sqlite:///{file}") as (server, api, load):
        # Less than one page, so every commit is torn part of the way through its first write.
        ride_out(api, load, lambda: limit_files(4000), lambda: limit_files(resource.RLIM_INFINITY))
    assert intruder.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_games_can_still_be_read_while_the_database_is_locked(file, intruder):
    with ServerThread(f"sqlite:///{file}") as server, Api(server.url) as api:
        seat = api.start().seats[0]
        intruder.execute("BEGIN IMMEDIATE")
        assert seat.look()["version"] == len(seat.steps()) == 3
        ok(api.get("/v1/games"))


@pytest.mark.parametrize("asking", ["readiness", "actions"])
def test_a_crowd_does_not_wait_out_the_lock_one_after_another(file, intruder, monkeypatch, asking):
    crowd, waits = 30, []
    writing = sqlite.Sqlite._connection_for_writes
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.5)
    with ServerThread(f"sqlite:///{file}") as server, Api(server.url) as api:
        seat = api.start().seats[0]
        ask = {
            "readiness": lambda _: api.get("/readyz"),
            "actions": lambda _: seat.send({"type": "say", "text": "Anybody?"}),
        }[asking]
        monkeypatch.setattr(
            sqlite.Sqlite, "_connection_for_writes", lambda self: waits.append(1) or writing(self)
        )
        intruder.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(crowd) as threads:
            assert set(map(refused, threads.map(ask, range(crowd)))) == {(503, "unavailable")}
    assert 0 < len(waits) < crowd
