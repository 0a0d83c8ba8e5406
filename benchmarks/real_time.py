"""Fifty five-seat Panic Diner games, at two actions a second a seat."""

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.postgres import PostgresCluster


def run() -> None:
    with PostgresCluster() as postgres:
        rig.alternate({"Postgres": lambda: _play(postgres.new_database())})


def _play(database: str) -> Figures:
    with rig.serving(database) as server:
        return rig.node(rig.HERE / "load/real_time.js", 50, 25, server.url)
