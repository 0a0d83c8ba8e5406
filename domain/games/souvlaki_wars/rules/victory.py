"""Who has won, judged at the end of each round."""

from domain.games.souvlaki_wars.state import Player, State
from domain.values import Result

TARGET = 25


def scores(state: State) -> tuple[int, ...]:
    return tuple(player.score for player in state.players)


def on_target(player: Player) -> bool:
    return player.reputation >= TARGET and player.net_money >= TARGET


def result(state: State, resigned: frozenset[int]) -> Result | None:
    in_the_race = [seat for seat in range(len(state.players)) if seat not in resigned]
    if arrived := [seat for seat in in_the_race if on_target(state.players[seat])]:
        return _best_of(state, arrived, "target_reached")
    if state.round >= state.options.max_rounds:
        return _best_of(state, in_the_race, "round_limit")
    return None


def _best_of(state: State, seats: list[int], reason: str) -> Result:
    sums = scores(state)
    best = max((sums[seat] for seat in seats), default=0)
    return Result(reason, tuple(seat for seat in seats if sums[seat] == best), sums)
