"""What every outage of the database must look like from outside."""

from contextlib import contextmanager
from uuid import uuid4

from tests.faults.checker import verify
from tests.faults.load import Load
from tests.support.api import Api, ok, refused
from tests.support.forked import ForkedServer
from tests.support.length import length
from tests.support.server import eventually

ROUNDS = length(1, 10)


@contextmanager
def under_load(database, served_at=None):
    """A server that is never restarted, its load, and the check of the log afterwards."""
    with ForkedServer(served_at or database) as server, Api(server.url) as api:
        with Load([server], seed=2) as load:
            load.wait_for_every_game()
            yield server, api, load
            load.wait_for_every_game()
            load.wait_for_timers()
        print(verify(database, load))
        assert '"level": "error"' not in server.log, server.log


def ride_out(api, load, begin, end):
    for _ in range(ROUNDS):
        refusals = load.met["unavailable"]
        begin()
        try:
            answer = api.get("/readyz")
            assert refused(answer) == (503, "unavailable")
            assert answer.headers["retry-after"] == "1"
            ok(api.get("/healthz"))
            eventually(lambda before=refusals: load.met["unavailable"] > before)
        finally:
            end()
        eventually(lambda: api.get("/readyz").is_success)
        load.wait_for_every_game()


def new_key():
    return str(uuid4())
