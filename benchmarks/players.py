"""CPU for a move with players against one without, the server's and Postgres's, on one core."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks import rig
from tests.support.postgres import PostgresCluster

GAMES = 32


def run() -> None:
    # A cluster each, so that Postgres's CPU can be told apart.
    with PostgresCluster() as one, PostgresCluster() as other:
        ratios = [_ratio(one, other) for _ in range(rig.RUNS)]
    rig.judge("CPU a move, with players against without", median(ratios), most=1.2)


def _ratio(one: PostgresCluster, other: PostgresCluster) -> float:
    """Load both at the same time, so that both meet the same noise."""
    with (
        rig.serving(one.new_database()) as plain,
        rig.serving(other.new_database()) as with_players,
        ThreadPoolExecutor(2) as pool,
    ):
        loads = {
            "without": pool.submit(rig.moves_on_postgres, one, GAMES, plain),
            "with players": pool.submit(
                rig.moves_on_postgres, other, GAMES, with_players, routing="as-players"
            ),
        }
        costs = []
        for name, load in loads.items():
            rig.show(name, figures := load.result())
            costs.append(figures["server_cpu_ms_per_move"] + figures["postgres_cpu_ms_per_move"])
    return costs[1] / costs[0]
