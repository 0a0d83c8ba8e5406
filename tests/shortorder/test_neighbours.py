"""A user's own `api.py`, `db.py` and `migrations/`, beside their script, break nothing."""

import json
import sys

import pytest

from tests.shortorder.shell import SHORTORDER, output_of

MY_BOT = """
import api, db, migrations

def choose(view, legal_actions, rng):
    assert api.MINE and db.MINE and migrations.MINE
    return rng.choice(legal_actions)
"""


@pytest.fixture
def home(tmp_path):
    (tmp_path / "migrations").mkdir()
    for module in ("api.py", "db.py", "migrations/__init__.py"):
        (tmp_path / module).write_text("MINE = True")
    (tmp_path / "my_bot.py").write_text(MY_BOT)
    return tmp_path


def script(home, source):
    (home / "script.py").write_text(source)
    return output_of(sys.executable, "script.py", cwd=home).strip()


def test_the_client_loads_nothing_of_the_server_or_the_rules(home, url):
    (home / "domain.py").write_text("raise AssertionError")
    source = f"""
import sys
from shortorder import AsyncClient, Client, Refused
client = Client("{url}")
game = client.create("souvlaki-wars", 2, bots=["random"], options={{"max_rounds": 1}})
seat = client.join(game["id"], invite_code=game["invite_code"])
assert not {{"api", "db", "domain", "migrations"}} & set(sys.modules)
from my_bot import choose
print(seat.play(choose)["reason"])
"""
    assert script(home, source) == "round_limit"


def test_tables_and_environments_load_only_the_rules(home):
    source = """
import random, sys
from shortorder import Table
from shortorder.rl import env
table, game = Table("souvlaki-wars", 2), env("kitchen-rush", 2)
assert not {"api", "db", "migrations", "httpx"} & set(sys.modules)
from my_bot import choose
print(table.apply(0, choose(table.view(0), table.legal_actions(0), random))[0]["type"])
"""
    assert script(home, source) == "owner_chosen"


@pytest.mark.parametrize("jobs", [1, 0])
def test_a_simulated_bot_imports_the_users_modules(home, jobs):
    flags = ("--players", 2, "--games", 2, "--bots", "my_bot:choose,standard", "--jobs", jobs)
    report = output_of(SHORTORDER, "simulate", "souvlaki-wars", *flags, "--json", cwd=home)
    assert json.loads(report)["games"] == 2


def test_a_bot_from_the_shell_imports_the_users_modules(home, client):
    game = client.create("souvlaki-wars", 2, bots=["random"], options={"max_rounds": 1})
    result = output_of(SHORTORDER, "bot", game["invite_url"], "--bot", "my_bot:choose", cwd=home)
    assert json.loads(result)["reason"] == "round_limit"


def test_the_servers_commands_use_their_own_modules(home):
    output_of(SHORTORDER, "migrate", cwd=home)
    assert (home / "shortorder.db").stat().st_size
