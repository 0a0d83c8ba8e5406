"""Server CPU for a default client's move, with this checkout and release 0.1.0 on one core."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks import release, rig
from tests.support.postgres import PostgresCluster

GAMES = 32


def run() -> None:
    with PostgresCluster() as postgres:
        ratios = [_ratio(postgres) for _ in range(rig.RUNS)]
    rig.judge("CPU a move, against 0.1.0", median(ratios), most=1.08)


def _ratio(postgres: PostgresCluster) -> float:
    """Load both at the same time, so that both meet the same noise."""
    with (
        release.serving(postgres.new_database()) as old,
        rig.serving(postgres.new_database()) as new,
        ThreadPoolExecutor(2) as pool,
    ):
        before, after = pool.map(lambda server: rig.moves(GAMES, server), (old, new))
    rig.show("0.1.0", before)
    rig.show("this checkout", after)
    return after["server_cpu_ms_per_move"] / before["server_cpu_ms_per_move"]
