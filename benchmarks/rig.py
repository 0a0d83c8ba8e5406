"""What the benchmarks share: servers on one core, load on another, and medians."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from statistics import median

import psutil

from tests.support.postgres import PostgresCluster
from tests.support.server import ServerProcess

HERE = Path(__file__).parent
RUNS = int(os.environ.get("BENCHMARK_RUNS", 3))
SECONDS = 8
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = CORES[0], CORES[-1]

Figures = dict[str, float]
Serving = Callable[[str], AbstractContextManager[ServerProcess]]


@contextmanager
def pinned(core: int) -> Iterator[None]:
    """This process, and whatever it starts meanwhile."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


@contextmanager
def serving(database: str, *flags: str, core: int = SERVER_CORE) -> Iterator[ServerProcess]:
    server = ServerProcess(database, *flags)
    with pinned(core):
        server.start()
    try:
        yield server
    finally:
        server.kill()


@contextmanager
def sqlite_database() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/games.db"


def node(script: Path, *arguments: object) -> Figures:
    """Run a load, whose last line is its figures."""
    with pinned(LOAD_CORE):
        printed = subprocess.check_output(["node", script, *map(str, arguments)], timeout=300)
    return json.loads(printed.splitlines()[-1])


def moves(
    matches: int, *servers: ServerProcess, transport: str = "snapshots", routing: str = "by-seat"
) -> Figures:
    urls = (server.url for server in servers)
    return node(HERE / "load/moves.js", matches, SECONDS, transport, routing, *urls)


def moves_on_postgres(
    postgres: PostgresCluster, matches: int, *servers: ServerProcess, **options: str
) -> Figures:
    before, wal_before = postgres_cpu_ms(postgres), wal_bytes(postgres)
    figures = moves(matches, *servers, **options)
    count = figures["moves_in_all"]
    return figures | {
        "postgres_cpu_ms_per_move": (postgres_cpu_ms(postgres) - before) / count,
        "wal_bytes_per_move": (wal_bytes(postgres) - wal_before) / count,
    }


def wal_bytes(postgres: PostgresCluster) -> int:
    return int(postgres.sql("SELECT pg_current_wal_lsn() - '0/0'"))


def cpu_ms(process: psutil.Process) -> float:
    return 1000 * sum(process.cpu_times()[:4])


def postgres_cpu_ms(postgres: PostgresCluster) -> float:
    pid = postgres.sql("SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)")
    postmaster, total = psutil.Process(int(pid)), 0.0
    for process in postmaster.children():
        try:
            total += cpu_ms(process)
        except psutil.NoSuchProcess:
            continue  # It is counted with the postmaster's finished children.
    return total + cpu_ms(postmaster)


def alternate(contenders: Mapping[str, Callable[[], Figures]]) -> dict[str, Figures]:
    """Each one's median figures, over runs that take turns so that all meet the same noise."""
    runs = [{name: run() for name, run in contenders.items()} for _ in range(RUNS)]
    medians = {
        name: {key: median(run[name][key] for run in runs) for key in runs[0][name]}
        for name in contenders
    }
    for name, figures in medians.items():
        show(name, figures)
    return medians


def show(name: str, figures: Figures) -> None:
    shown = ", ".join(
        f"{key} {value:,.{0 if value >= 100 else 3}f}" for key, value in figures.items()
    )
    print(f"  {name}: {shown}", flush=True)


def judge(measure: str, value: float, *, least: float = 0, most: float = float("inf")) -> None:
    target = f"at least {least:.3g}" if least else f"at most {most:.3g}"
    verdict = "met" if least <= value <= most else "MISSED"
    print(f"{measure}: {value:.2f} ({target}, {verdict})", flush=True)
