"""A real PgBouncer in transaction mode, on loopback, before the tests' own Postgres."""

import os
import socket
import subprocess
from contextlib import contextmanager

from tests.operation.programs import program
from tests.support.server import eventually, free_port

SESSIONS = 3

# Round robin gives each transaction another session, as a busy pool would.
_CONFIG = """
[databases]
* = host=127.0.0.1 port={postgres} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
"""


@contextmanager
def pgbouncer_before(postgres, folder):
    """Yields a function from a database's URL to its URL through the pooler."""
    port, config = free_port(), folder / "pgbouncer.ini"
    config.write_text(_CONFIG.format(postgres=postgres.port, port=port, sessions=SESSIONS))
    # It will not run as root.
    user = ["--user", "nobody"] if os.geteuid() == 0 else []

    def listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program("pgbouncer"), "--quiet", *user, config]) as process:
        try:
            eventually(listening)
            yield lambda url: url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()
