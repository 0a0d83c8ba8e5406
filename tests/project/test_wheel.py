import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from domain.registry import RULESETS
from tests.support.api import Api, ok
from tests.support.pages import EVERY_PAGE, pages_found_from_the_reference
from tests.support.server import ServerProcess

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def from_the_wheel(tmp_path_factory):
    """An environment in which the wheel's packages come before the checkout's."""
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(folder / "site")
    env = {"PYTHONPATH": str(folder / "site")}
    where = "import api, db, domain, migrations, shortorder as s\n"
    where += "for each in api, db, domain, migrations, s: print(each.__file__)"
    printed = subprocess.check_output(
        [sys.executable, "-c", where], cwd=folder, env=os.environ | env, text=True
    )
    assert all(Path(line).is_relative_to(folder) for line in printed.splitlines())
    return env


def test_the_wheel_alone_migrates_and_serves_every_game_and_page(from_the_wheel, database):
    with ServerProcess(database, env=from_the_wheel) as server, Api(server.url) as api:
        for ruleset in RULESETS:
            assert api.start(ruleset).look()["status"] == "playing"
        assert "<html" in api.get("/").text
        assert ok(api.get("/openapi.json"))["paths"]
        assert api.get("/docs/assets/vendor/scalar.js").status_code == 200
        assert pages_found_from_the_reference(api) == EVERY_PAGE


def test_the_docker_build_is_given_all_that_the_wheel_is_made_of():
    config = WheelBuilder(str(ROOT)).config
    needed = {*config.packages, *(Path(source).name for source in config.force_include)}
    assert {f"!{name}" for name in needed} <= set((ROOT / ".dockerignore").read_text().split())
