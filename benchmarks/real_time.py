"""Five-seat Panic Diner tables on one core, beside release 0.1.0 and Colyseus."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from benchmarks import peers, release, rig
from benchmarks.rig import Figures
from tests.support.postgres import PostgresCluster
from tests.support.server import ServerProcess

SECONDS = 10
P99_MS = 100
SHARED_CORE_TABLES = 18
"""For each of two servers on one core: few enough that neither falls behind."""
TEN_SECOND_DAYS = 9
"""A clock speed at which timers fire during a run."""


def run() -> None:
    with PostgresCluster() as postgres:
        ratio = median(_cpu_against_release(postgres) for _ in range(rig.RUNS))
        rig.judge("CPU an action over the stream, against 0.1.0", ratio, most=0.72)
        rig.show("timers", _ours(rig.serving, postgres, "socket", 50, TEN_SECOND_DAYS))
        contenders = {
            "0.1.0": (partial(_ours, release.serving, postgres, "snapshots"), 50),
            "the stream": (partial(_ours, rig.serving, postgres, "stream"), 80),
            "the socket": (partial(_ours, rig.serving, postgres, "socket"), 100),
            "Colyseus": (_colyseus, 350),
        }
        searches = {name: partial(_capacity, *each) for name, each in contenders.items()}
        released, stream, socket, _ = rig.alternate(searches).values()
    rig.judge("Tables over the stream", stream["tables"] / released["tables"], least=1.5)
    rig.judge("Tables over the socket", socket["tables"] / released["tables"], least=1.9)


def _capacity(measure: Callable[[int], Figures], guess: int) -> Figures:
    """Find, to within 6%, the most tables whose actions reach the other seats in time."""
    carried, too_many, tables, best = 0, 0, guess, {}
    while not too_many or too_many > carried * 1.06 + 1:
        figures = measure(tables)
        if figures["delivery_p99_ms"] < P99_MS and not figures.get("shed"):
            carried, best = tables, figures
        else:
            too_many = tables
        if carried and too_many:
            tables = (carried + too_many) // 2
        else:
            tables = round(tables * 1.2) + 1 if carried else int(tables / 1.2)
    return {"tables": carried} | best


def _cpu_against_release(postgres: PostgresCluster) -> float:
    """Load both at the same time, so that both meet the same noise."""
    with (
        release.serving(postgres.new_database()) as old,
        rig.serving(postgres.new_database()) as new,
        ThreadPoolExecutor(2) as pool,
    ):
        before, after = pool.map(
            partial(_play, SHARED_CORE_TABLES, 1), (old, new), ("snapshots", "stream")
        )
    rig.show("0.1.0", before)
    rig.show("the stream", after)
    return after["server_cpu_ms_per_action"] / before["server_cpu_ms_per_action"]


def _ours(
    serving: rig.Serving, postgres: PostgresCluster, transport: str, tables: int, speed: int = 1
) -> Figures:
    with serving(postgres.new_database()) as server:
        return _play(tables, speed, server, transport)


def _play(tables: int, speed: int, server: ServerProcess, transport: str) -> Figures:
    return rig.node(rig.HERE / "load/real_time.js", tables, SECONDS, transport, speed, server.url)


def _colyseus(tables: int) -> Figures:
    with peers.serving("colyseus") as port:
        url = f"http://127.0.0.1:{port}"
        return rig.node(peers.HERE / "colyseus/load.js", tables, SECONDS, url)
