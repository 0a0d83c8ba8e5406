"""The time that two standard bots take over a Kitchen Rush campaign on the server."""

import time

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.api import Api


def run() -> None:
    [figures] = rig.alternate({"SQLite": _campaign}).values()
    rig.judge("Seconds for a two-bot campaign", figures["seconds"], most=120)


def _campaign() -> Figures:
    with rig.sqlite_database() as database, rig.serving(database) as server, Api(server.url) as api:
        began = time.perf_counter()
        game = api.create("kitchen-rush", bots=["standard"] * 2, clock={"mode": "stepped"}, seed=1)
        seen = game.finished()
        assert seen["result"]["reason"] == "campaign_complete", seen["result"]
        return {"seconds": time.perf_counter() - began, "steps": seen["version"]}
