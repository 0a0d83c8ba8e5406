"""Three times the actions that one core can answer, on Postgres."""

from functools import partial

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.postgres import PostgresCluster

TABLES = 150


def run() -> None:
    with PostgresCluster() as postgres:
        [figures] = rig.alternate({f"{TABLES} tables": partial(_measure, postgres)}).values()
    rig.judge("Accepted actions' p99, ms", figures["accepted_p99_ms"], most=500)
    rig.judge("Seconds until service is normal", figures["normal_after_s"], most=2)
    rig.judge(
        "Slowest /healthz on a new connection, ms", figures["healthz_new_slowest_ms"], most=500
    )


def _measure(postgres: PostgresCluster) -> Figures:
    with rig.serving(postgres.new_database()) as server:
        return rig.node(rig.HERE / "load/overload.js", TABLES, rig.SECONDS, server.url)
