"""Play a real game's opening in process, for the document's examples."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from domain.ruleset import AnyRuleset
from domain.table import bots, commands, lobby
from domain.table.game import Change, blank
from domain.table.match import Match
from domain.table.settings import ClockSettings, Settings
from domain.table.terms import resolve_terms

PLAYER = "Mary"
SEED = 7
AT = int(datetime(2026, 1, 1, 12, tzinfo=UTC).timestamp() * 1000)


@dataclass(frozen=True)
class SampleGame:
    """One person against bots: the request that creates the game, and its first three changes."""

    ruleset: AnyRuleset
    request: dict[str, Any]
    created: Change
    joined: Change
    acted: Change


def sample_game(ruleset: AnyRuleset) -> SampleGame:
    players = ruleset.min_players
    opponents = ["standard"] * (players - 1)
    request = {"ruleset": ruleset.id, "players": players, "bots": opponents}
    request |= {"open": True, "listed": True, "seed": SEED}
    clock = ClockSettings()
    if ruleset.real_time:
        # Nobody can keep up with a running clock through a form.
        request["clock"], clock = {"mode": "stepped"}, ClockSettings(mode="stepped")
    terms = resolve_terms(ruleset, players)
    settings = Settings(
        ruleset=ruleset.id,
        players=players,
        options=terms.options,
        clock=clock,
        seed=SEED,
        seeded=True,
        open=True,
        listed=True,
    )
    created = lobby.create(blank(ruleset, settings, terms.content), opponents, AT)
    joined = lobby.join(created.game, None, PLAYER, None, AT)
    match = Match(joined.game)
    while 0 not in match.waiting_for:
        match.let_bot_move(match.waiting_for[0])
    action = bots.choose(match.game, 0, "standard", match.game.now)
    return SampleGame(ruleset, request, created, joined, commands.act(match.game, 0, action, AT))
