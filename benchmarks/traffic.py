"""The bytes that a seat receives for each action at its table, beside release 0.1.0."""

from concurrent.futures import ThreadPoolExecutor

from benchmarks import release, rig
from tests.support.postgres import PostgresCluster

GAMES = {
    ("panic-diner", 5, 0, 40): 700,
    # A whole shift, since its stages differ.
    ("kitchen-rush", 4, 0, 240): 900,
    ("kitchen-rush", 1, 3, 240): 900,
    ("souvlaki-wars", 4, 0, 40): 1250,
}
"""The target for each ruleset, with its people, its bots and the seconds to play."""


def run() -> None:
    with (
        PostgresCluster() as postgres,
        release.serving(postgres.new_database()) as old,
        rig.serving(postgres.new_database()) as new,
        ThreadPoolExecutor(4 * len(GAMES)) as pool,
    ):
        clients = {
            "0.1.0": ("snapshots", True, old.url),
            "the stream": ("stream", False, new.url),
            "the socket": ("socket", False, new.url),
            "the socket, with legal_actions": ("socket", True, new.url),
        }
        script = rig.HERE / "load/traffic.js"
        loads = {
            (game, name): pool.submit(rig.node, script, *game, *client)
            for game in GAMES
            for name, client in clients.items()
        }
        for game, most in GAMES.items():
            title = f"{game[0]} with {game[2]} bots"
            sizes = {name: loads[game, name].result()["bytes"] for name in clients}
            rig.show(title, sizes)
            rig.judge(f"{title}, over the stream", sizes["the stream"], most=most)
