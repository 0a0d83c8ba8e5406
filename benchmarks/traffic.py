"""The bytes that a seat receives for each action at its table, beside release 0.1.0."""

from concurrent.futures import ThreadPoolExecutor

from benchmarks import release, rig
from tests.support.postgres import PostgresCluster

GAMES = (
    ("panic-diner", 5, 0, 40, 700),
    # A whole shift, since its stages differ. People who move at random would spend it waiting.
    ("kitchen-rush", 1, 3, 240, 900),
    ("souvlaki-wars", 4, 0, 40, 1250),
)
"""Each with its people, its bots, the seconds to play and its target."""


def run() -> None:
    with (
        PostgresCluster() as postgres,
        release.serving(postgres.new_database()) as old,
        rig.serving(postgres.new_database()) as new,
        ThreadPoolExecutor() as pool,
    ):
        clients = {
            "0.1.0": ("snapshots", True, old.url),
            "the stream": ("stream", False, new.url),
            "the socket": ("socket", False, new.url),
            "the socket, with legal_actions": ("socket", True, new.url),
        }
        script = rig.HERE / "load/traffic.js"
        for ruleset, people, bots, seconds, most in GAMES:
            loads = {
                name: pool.submit(rig.node, script, ruleset, people, bots, seconds, *client)
                for name, client in clients.items()
            }
            sizes = {name: load.result()["bytes"] for name, load in loads.items()}
            rig.show(ruleset, sizes)
            rig.judge(f"{ruleset}, over the stream", sizes["the stream"], most=most)
