"""A server with its real limits, which fails if it takes more memory than a small machine has."""

import resource
from contextlib import contextmanager

from tests.support.api import Api, ok
from tests.support.forked import ForkedServer

MEMORY_CAP = 512 * 2**20


class _Capped(ForkedServer):
    def launch(self):
        super().launch()
        resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))


@contextmanager
def capped_server(folder, *flags):
    with _Capped(f"sqlite:///{folder / 'games.db'}", "--rate-limit", "600", *flags) as server:
        yield server
        with Api(server.url) as api:
            ok(api.get("/readyz"))
        assert '"level": "error"' not in server.log, server.log


def client_at(server, address):
    """As a proxy would pass it on."""
    return Api(server.url, headers={"X-Forwarded-For": address})
