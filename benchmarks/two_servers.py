"""What a second server on the same Postgres adds."""

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.postgres import PostgresCluster


def run() -> None:
    with PostgresCluster() as postgres:

        def one() -> Figures:
            with rig.serving(postgres.new_database()) as server:
                return rig.moves_on_postgres(postgres, 64, server)

        def two(routing: str) -> Figures:
            database = postgres.new_database()
            with rig.serving(database) as first, rig.serving(database, core=rig.CORES[1]) as second:
                return rig.moves_on_postgres(postgres, 64, first, second, routing=routing)

        rig.alternate(
            {
                "one server": one,
                "two, each game on one of them": lambda: two("by-game"),
                "two, each game on both": lambda: two("by-seat"),
            }
        )
