"""Server CPU for a refused action against a move's, on Postgres."""

import json
from functools import partial

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.api import Api
from tests.support.postgres import PostgresCluster
from tests.support.server import ServerProcess

SECONDS = 4


def run() -> None:
    with PostgresCluster() as postgres, rig.serving(postgres.new_database()) as server:
        for games in (1, 64):
            moved, refused = rig.alternate(
                {
                    f"moves in {games}": partial(rig.moves, games, server),
                    f"refusals in {games}": partial(_refuse, games, server),
                }
            ).values()
            ratio = refused["server_cpu_ms_per_answer"] / moved["server_cpu_ms_per_move"]
            rig.judge(f"A refusal's CPU against a move's, {games} at once", ratio, most=1)


def _refuse(games: int, server: ServerProcess) -> Figures:
    """Repeat a move out of turn in each game, with a new idempotency key each time."""
    requests = []
    with Api(server.url) as api:
        for game in (api.start() for _ in range(games)):
            mover = game.on_turn()
            body = {"action": mover.look()["legal_actions"][0]}
            token = game.seats[1 - mover.seat].token
            requests.append({"path": f"/v1/games/{game.id}/actions", "token": token, "body": body})
    figures = rig.node(rig.HERE / "load/repeat.js", SECONDS, server.url, json.dumps(requests))
    assert figures["409"] == figures["answers"], figures
    return figures
