import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.contract import COMMITTED, ROOT
from tests.support.server import ServerThread

GENERATOR = Path(sys.prefix) / "generator" / "bin"
PYTHON_PLAYER = Path(__file__).with_name("generated_player.py")


def require(present, message):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)


def output_of(*command, cwd=ROOT, **env):
    run = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with ServerThread(f"sqlite:///{tmp_path_factory.mktemp('clients') / 'games.db'}") as server:
        yield server.url


def test_the_typescript_client_compiles_under_strict_and_plays_a_game(url):
    installed = shutil.which("npm") and (ROOT / "node_modules" / "openapi-fetch").exists()
    require(installed, "the TypeScript client needs Node and `npm ci`")
    output_of("npm", "run", "example")
    *commentary, result = output_of("node", "build/typescript/play.js", url).splitlines()
    assert json.loads(result)["reason"] == "target_reached"
    assert any("served a customer" in line for line in commentary)
    assert commentary[-1].startswith("Round ")
    assert "undefined" not in "".join(commentary)


def test_the_python_client_generates_with_no_warning_and_plays_every_ruleset(url, tmp_path):
    require(GENERATOR.exists(), "openapi-python-client is not installed; scripts/test installs it")
    # Its hooks only tidy the code.
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    generate = [GENERATOR / "openapi-python-client", "generate", "--fail-on-warning"]
    output_of(*generate, "--path", COMMITTED, "--config", "config.json", cwd=tmp_path)
    client = str(tmp_path / "short-order-client")
    views = output_of(GENERATOR / "python", PYTHON_PLAYER, url, PYTHONPATH=client).split()
    assert {"SouvlakiWarsView", "PanicDinerView", "KitchenRushView"} <= set(views)
