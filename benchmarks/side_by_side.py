"""Moves a second against boardgame.io, on the same Postgres and under the same load."""

import os
import socket
import subprocess
from functools import partial

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.postgres import PostgresCluster
from tests.support.server import eventually, free_port

PEER = rig.HERE / "peer"


def run() -> None:
    _install_peer()
    with PostgresCluster() as postgres:
        for matches, least in ((64, 5), (1, 4)):
            both = {
                "boardgame.io": lambda n=matches: _peer(n, postgres.new_database()),
                "Short Order": partial(_ours_on_postgres, matches, postgres),
            }
            theirs, ours = rig.alternate(both).values()
            name = f"{matches} at once, Postgres"
            rig.judge(f"{name}, moves", ours["moves_per_s"] / theirs["moves_per_s"], least=least)
            if matches > 1:
                rig.judge(f"{name}, p99", ours["p99_ms"] / theirs["p99_ms"], most=1 / 3)
    both = {"boardgame.io in memory": partial(_peer, 64), "Short Order on SQLite": _ours_on_sqlite}
    theirs, ours = rig.alternate(both).values()
    rig.judge("64 at once, SQLite, moves", ours["moves_per_s"] / theirs["moves_per_s"], least=0.8)


def _ours_on_postgres(matches: int, postgres: PostgresCluster) -> Figures:
    with rig.serving(postgres.new_database()) as server:
        return rig.moves_on_postgres(postgres, matches, server)


def _ours_on_sqlite() -> Figures:
    with rig.sqlite_database() as database, rig.serving(database) as server:
        return rig.moves(64, server)


def _peer(matches: int, database: str = "") -> Figures:
    port = free_port()
    settings = {
        "NODE_ENV": "production",
        "STORAGE": "postgres" if database else "memory",
        "DATABASE_URL": database,
        "PORT": str(port),
    }
    with rig.pinned(rig.SERVER_CORE):
        server = subprocess.Popen(
            ["node", "server.js"], cwd=PEER, env=os.environ | settings, stdout=subprocess.DEVNULL
        )
    try:
        eventually(partial(_listens, port))
        return rig.node(PEER / "load.js", port, matches, rig.SECONDS)
    finally:
        server.kill()
        server.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _install_peer() -> None:
    if not (PEER / "node_modules").exists():
        flags = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"]
        subprocess.run(["npm", "install", *flags], cwd=PEER, check=True)
