"""Five-seat Panic Diner games on Postgres, at two actions a second a seat."""

from functools import partial

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.postgres import PostgresCluster

SECONDS = 23


def run() -> None:
    with PostgresCluster() as postgres:
        rig.alternate({f"{games} games": partial(_play, postgres, games) for games in (50, 25)})


def _play(postgres: PostgresCluster, games: int) -> Figures:
    with rig.serving(postgres.new_database()) as server:
        return rig.node(rig.HERE / "load/real_time.js", games, SECONDS, server.url)
