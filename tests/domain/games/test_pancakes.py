"""The example in docs/adding-a-game.md. The conformance suite plays it too."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from domain.values import Value
from scripts.record_examples import record
from tests.domain.games import pancakes
from tests.domain.games.pancakes import PANCAKES, Burnt, Flip, Serve, Stacked, State
from tests.support.api import Api, ok, refused
from tests.support.contract import ROOT, Contract
from tests.support.scene import Scene
from tests.support.server import ServerProcess

SOURCE = Path(pancakes.__file__).read_text()
COMMAND = [sys.executable, "-m", "tests.domain.games.with_pancakes"]


def test_the_page_shows_the_whole_game_which_is_short():
    page = (ROOT / "docs" / "adding-a-game.md").read_text()
    assert "\n\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)) == SOURCE
    assert len(SOURCE.splitlines()) <= 150


def test_a_flip_adds_the_roll_to_the_stack_or_burns_it():
    outcomes = {}
    for seed in range(40):
        scene = Scene(PANCAKES, State(served=(0, 0), stack=10), seed=seed)
        [event] = scene.act(0, Flip())
        outcomes[event] = scene.state.stack, scene.waiting_for
    assert outcomes == {Burnt(0): (0, (1,))} | {Stacked(0, n): (10 + n, (0,)) for n in range(2, 7)}


@pytest.mark.parametrize(
    ("stack", "resigned", "winners"), [(5, (), (0,)), (4, (), None), (5, (0,), None)]
)
def test_serving_the_thirtieth_pancake_wins_unless_you_have_resigned(stack, resigned, winners):
    scene = Scene(PANCAKES, State(served=(25, 0), stack=stack), resigned=resigned)
    scene.act(0, Serve())
    assert (scene.result and scene.result.winners) == winners


def test_a_game_with_secrets_must_give_its_own_imagine():
    class WithSecret(Value, frozen=True):
        stack: int
        next_roll: int

    with pytest.raises(TypeError, match="needs its own `imagine`: its view leaves out next_roll"):
        replace(PANCAKES, types=replace(PANCAKES.types, state=WithSecret))


def test_once_registered_it_is_documented_and_plays_over_http(tmp_path):
    server = ServerProcess(f"sqlite:///{tmp_path / 'games.db'}", env={"PYTHONPATH": str(ROOT)})
    server.command[:1] = COMMAND
    with server, Api(server.url) as api:
        document = ok(api.get("/openapi.json"))
        assert {"PancakesView", "PancakesFlipAction"} <= set(document["components"]["schemas"])
        api.event_hooks["response"].append(Contract(document).check_answer)

        game = api.start("pancakes", seed=1)
        assert refused(game.seats[0].send("serve")) == (409, "nothing_to_serve")
        game.play(Random(1))
        result = game.look()["result"]
        assert result["reason"] == "target_reached"
        assert result["scores"][result["winners"][0]] >= pancakes.TARGET

        export = ok(game.host.get("/export"))
        assert ok(api.post("/v1/imports", json=export), 201)["game"]["result"] == result


def test_its_examples_can_be_recorded():
    examples = record(PANCAKES, kept=())
    assert isinstance(examples["PancakesBurntEvent"], Burnt)
    assert {"PancakesView", "PancakesServeAction", "StandInCalledEvent"} <= examples.keys()


def test_once_registered_it_can_be_simulated():
    command = [*COMMAND, "simulate", "pancakes", "--players", "2", "--games", "3"]
    assert "target_reached" in subprocess.check_output(command, text=True, cwd=ROOT)
