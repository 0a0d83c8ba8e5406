"""PettingZoo environments for every ruleset. They need the extra `rl`."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any, Literal

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError("shortorder.rl needs the extra: pip install 'shortorder[rl]'")

from shortorder.rl.environment import Environment
from shortorder.rl.numbering import Observation

__all__ = ["Environment", "Observation", "env"]


def env(
    ruleset: str,
    players: int,
    *,
    options: Mapping[str, Any] | None = None,
    content: Mapping[str, Any] | None = None,
    pace_ms: int = 1000,
    reward: Literal["outcome", "score"] = "outcome",
    render_mode: Literal["ansi"] | None = None,
) -> Environment:
    """Create an AEC environment under the stepped clock, with agents `player_0`, `player_1`, ...

    The `outcome` reward is +1 for each winner and -1 for the rest, at the end. The `score` reward
    is the change in each seat's score, at every step.
    """
    return Environment(ruleset, players, options, content, pace_ms, reward, render_mode)
