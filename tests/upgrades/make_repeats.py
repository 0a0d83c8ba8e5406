"""Record requests with idempotency keys that release 0.1.0 answered, with the database they left.

It was run once, as `python -m tests.upgrades.make_repeats`, and refuses to overwrite its file.
"""

import json
import lzma
import sqlite3
from contextlib import closing
from uuid import uuid4

from benchmarks import release, rig
from tests.support.api import Api
from tests.support.play import say
from tests.support.postgres import PostgresCluster
from tests.upgrades.releases import RELEASES


def record(database):
    exchanges = []

    def post(path, body, token=None):
        headers = {"Idempotency-Key": str(uuid4())}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        answer = api.post(path, json=body, headers=headers).raise_for_status().json()
        exchanges.append({"path": path, "body": body, "headers": headers, "answer": answer})
        return answer

    with release.serving(database) as server, Api(server.url) as api:
        terms = {"ruleset": "souvlaki-wars", "players": 2, "clock": {"pace_ms": 100}}
        game = post("/v1/games", terms)
        path, code = f"/v1/games/{game['id']}", {"invite_code": game["invite_code"]}
        tokens = [post(f"{path}/seats", code | {"name": name})["token"] for name in ("Ada", "Bea")]
        post(f"{path}/actions", {"action": say()}, tokens[0])
        post(f"{path}/actions", {"action": {"type": "resign"}}, tokens[1])
        post(f"{path}/forks", {"version": 3})
        for token in tokens:
            post(f"{path}/rematch", {}, token)
    return exchanges


def on_sqlite():
    with rig.sqlite_database() as database:
        exchanges = record(database)
        with closing(sqlite3.connect(database.removeprefix("sqlite:///"))) as connection:
            return {"exchanges": exchanges, "dump": "\n".join(connection.iterdump())}


def on_postgres():
    with PostgresCluster() as cluster:
        exchanges = record(database := cluster.new_database())
        dump = cluster.run("pg_dump", "--inserts", "--no-owner", "--no-privileges", database)
    lines = (x for x in dump.splitlines(True) if not x.startswith(("\\", "SET ", "--")))
    return {"exchanges": exchanges, "dump": "".join(lines)}


if __name__ == "__main__":
    recorded = json.dumps({"sqlite": on_sqlite(), "postgres": on_postgres()})
    with lzma.open(RELEASES[0] / "repeats.json.xz", "xt") as file:
        file.write(recorded)
