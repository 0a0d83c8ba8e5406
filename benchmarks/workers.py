"""Moves a second with `--workers 2` against one worker. Nothing is pinned."""

import json
import subprocess
from functools import partial

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.postgres import PostgresCluster
from tests.support.server import ServerProcess
from tests.support.workers import wait_for_workers

GAMES = 64


def run() -> None:
    with PostgresCluster() as postgres:
        runs = {f"--workers {count}": partial(_measure, postgres, count) for count in (1, 2)}
        one, two = rig.alternate(runs).values()
    rig.judge("Two workers against one", two["moves_per_s"] / one["moves_per_s"], least=1.2)


def _measure(postgres: PostgresCluster, workers: int) -> Figures:
    with ServerProcess(postgres.new_database(), "--workers", str(workers)) as server:
        wait_for_workers(server, workers)
        arguments = str(GAMES), str(rig.SECONDS), "snapshots", "any", server.url
        load = ["node", rig.HERE / "load/moves.js", *arguments]
        figures = json.loads(subprocess.check_output(load, timeout=180))
    # Its figure for the server's CPU is left out, since `/metrics` reaches one worker at random.
    return {name: figures[name] for name in ("moves_per_s", "p99_ms", "load_cpu_share")}
