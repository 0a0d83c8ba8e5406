"""Eight resident bots finish a round robin, with 20 games at once."""

import json
import os
import subprocess
import time
from contextlib import ExitStack
from secrets import token_hex

import psutil

from benchmarks.rig import cpu_ms, show, sqlite_database
from shortorder import Client
from tests.support.server import SHORTORDER, ServerProcess

PLAYERS = [f"bot-{number}" for number in range(8)]


def start_bot(url: str, token: str, stack: ExitStack) -> psutil.Process:
    command, env = [SHORTORDER, "bot", "--server", url], os.environ | {"SHORTORDER_TOKEN": token}
    bot = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    stack.enter_context(bot)
    stack.callback(bot.kill)
    assert bot.stderr.readline().startswith(b"Online")
    return psutil.Process(bot.pid)


def run() -> None:
    key = {"SHORTORDER_ADMIN_KEY": token_hex(16)}
    with ExitStack() as stack:
        server = stack.enter_context(ServerProcess(stack.enter_context(sqlite_database()), env=key))
        operator = stack.enter_context(Client(server.url, api_key=key["SHORTORDER_ADMIN_KEY"]))
        tokens = [operator.create_player(player, id=player)["token"] for player in PLAYERS]
        bots = [start_bot(server.url, token, stack) for token in tokens]
        serving = psutil.Process(server.process.pid)
        command = [SHORTORDER, "tournament", "souvlaki-wars", "--server", server.url, "--json"]
        command += ["--players", ",".join(PLAYERS), "--league", "benchmark", "--concurrency", "20"]

        server_before, bots_before = cpu_ms(serving), sum(map(cpu_ms, bots))
        started = time.perf_counter()
        report = json.loads(subprocess.check_output(command, env=os.environ | key, timeout=900))
        figures = {
            "seconds": time.perf_counter() - started,
            "server_cpu_seconds": (cpu_ms(serving) - server_before) / 1000,
            "bots_cpu_seconds": (sum(map(cpu_ms, bots)) - bots_before) / 1000,
        }

        games = report["games"]
        assert [row["played"] for row in report["standings"]] == [14] * len(PLAYERS)
        assert not any(game["result"]["forfeits"] for game in games)
        steps = sum(operator.game(game["id"]).snapshot()["version"] for game in games)
        show(f"{len(games)} games of {steps:,} steps", figures)
