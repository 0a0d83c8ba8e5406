"""Random Souvlaki Wars steps a second in `simulate`, against one of OpenSpiel's Python games."""

import json
import random
import subprocess
import time

import open_spiel.python.games  # noqa: F401  (registers the games that are written in Python)
import pyspiel

from benchmarks import rig
from benchmarks.rig import Figures
from tests.support.server import SHORTORDER

PEER = "python_team_dominoes"
PEER_SECONDS = 3


def run() -> None:
    with rig.pinned(rig.SERVER_CORE):
        theirs, ours = rig.alternate({PEER: _open_spiel, "souvlaki-wars": _simulate}).values()
    rig.judge("Random playouts", ours["steps_per_s"] / theirs["steps_per_s"], least=2)


def _simulate() -> Figures:
    flags = ["--players", "4", "--games", "40", "--bots", "random", "--json"]
    report = json.loads(subprocess.check_output([SHORTORDER, "simulate", "souvlaki-wars", *flags]))
    return {"steps_per_s": report["steps"] / report["seconds"]}


def _open_spiel() -> Figures:
    """A step is one player's decision. Dealing is paid for but not counted, as in `simulate`."""
    game, rng, steps, began = pyspiel.load_game(PEER), random.Random(0), 0, time.perf_counter()
    while (seconds := time.perf_counter() - began) < PEER_SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, weights)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
    return {"steps_per_s": steps / seconds}
