"""The servers that Short Order is compared with, each a folder with a server and its load."""

import os
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks import rig
from tests.support.server import eventually, free_port

HERE = rig.HERE / "peers"


@contextmanager
def serving(name: str, **settings: str) -> Iterator[int]:
    """Run a peer on the server's core, and yield its port."""
    port = free_port()
    env = os.environ | {"NODE_ENV": "production", "PORT": str(port)} | settings
    with rig.pinned(rig.SERVER_CORE):
        server = subprocess.Popen(
            ["node", HERE / name / "server.js"], env=env, stdout=subprocess.DEVNULL
        )
    try:
        eventually(partial(_listens, port))
        yield port
    finally:
        server.kill()
        server.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
