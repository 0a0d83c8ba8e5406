"""Choosing an event card: what it gains the bot, plus a share of what it costs its rivals."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from domain.games.souvlaki_wars.actions import GameAction, Pass, PlayEvent
from domain.games.souvlaki_wars.bot.valuation import FOOD, outlook
from domain.games.souvlaki_wars.pieces.cards import EffectId, Hand
from domain.games.souvlaki_wars.pieces.line import Customer, Line, without
from domain.games.souvlaki_wars.rules.effects import FINE, MARKET_CARDS, REVIEW_REPUTATION, TIP
from domain.games.souvlaki_wars.rules.targets import Spot, locate
from domain.games.souvlaki_wars.state import HAND_LIMIT
from domain.games.souvlaki_wars.view import View

SPITE = 0.6
"""The weight of the leading rival's loss against the bot's own gain. Others count for half."""
WORTH_A_CARD = 0.5


def choose_event(view: View, me: int, hand: Hand, legal: Sequence[GameAction]) -> GameAction:
    if view.cancelling is not None:
        return Pass()
    scales = _Scales(view, me, hand)
    # Two cards with one effect are as good as each other, so only one is weighed.
    effects = {card.id: effect for effect, card in {c.effect: c for c in hand.events}.items()}
    best: GameAction = Pass()
    best_gain = WORTH_A_CARD
    for play in legal:
        if isinstance(play, PlayEvent) and play.card in effects:
            gain = scales.gain(effects[play.card], play)
            if gain > best_gain:
                best, best_gain = play, gain
    return best


class _Scales:
    def __init__(self, view: View, me: int, hand: Hand) -> None:
        self.view, self.me = view, me
        self.lines = [player.line for player in view.players]
        self.outlooks = [
            outlook(player, hand.food if seat == me else None)
            for seat, player in enumerate(view.players)
        ]
        self.before = [
            seat.line(line) for seat, line in zip(self.outlooks, self.lines, strict=True)
        ]
        lead = max(player.score for seat, player in enumerate(view.players) if seat != me)
        self.weights = [-SPITE if player.score == lead else -SPITE / 2 for player in view.players]
        self.weights[me] = 1

    def gain(self, effect: EffectId, play: PlayEvent) -> float:
        seat = self.me if play.seat is None else play.seat
        player, prices = self.view.players[seat], self.outlooks[seat]
        match effect:
            case "plans_are_off":
                return 1 if len(self.view.turns) > 1 else 0
            case "dirty_store":
                dirty = replace(prices, dirt=prices.dirt + 1)
                return self.weights[seat] * (dirty.line(player.line) - self.before[seat])
            case "health_inspector":
                return -self.weights[seat] * prices.coin * min(FINE, player.money)
            case "rave_review":
                return prices.fame * REVIEW_REPUTATION
            case "market_day":
                kept = min(MARKET_CARDS, HAND_LIMIT - player.food_count)
                stuck = prices.reach(player.line) < len(player.line)
                return 2 * FOOD * kept + (2 if stuck else 0)
            case "wrong_number":
                one, other = self._spot(play.customer), self._spot(play.other_customer)
                return self._if_put(one, other.customer) + self._if_put(other, one.customer)
            case "ill_have_the_same":
                spot = self._spot(play.customer)
                ahead = self.lines[spot.seat][spot.position - 1]
                return self._if_put(spot, spot.customer.copying(ahead))
            case "generous_tip":
                spot = self._spot(play.customer)
                return self._if_put(spot, replace(spot.customer, tip=spot.customer.tip + TIP))
            case "in_a_hurry" | "free_ouzo":
                spot = self._spot(play.customer)
                return self._if_put(spot, replace(spot.customer, anxious=effect == "in_a_hurry"))
            case "queue_jumper":
                spot = self._spot(play.customer)
                return self._if_line(spot.seat, (spot.customer, *self._rest(spot)))
            case "prank_call":
                spot = self._spot(play.customer)
                return self._if_line(spot.seat, self._rest(spot))
            case "smell_of_the_grill" | "try_next_door":
                spot = self._spot(play.customer)
                arrival = self._if_line(seat, (*player.line, spot.customer))
                return arrival + self._if_line(spot.seat, self._rest(spot))
            case _:
                assert_never(effect)

    def _spot(self, customer_id: str | None) -> Spot:
        return locate(self.view.players, customer_id)

    def _rest(self, spot: Spot) -> Line:
        return without(self.lines[spot.seat], spot.customer.id)

    def _if_put(self, spot: Spot, customer: Customer) -> float:
        line, position = self.lines[spot.seat], spot.position
        return self._if_line(spot.seat, (*line[:position], customer, *line[position + 1 :]))

    def _if_line(self, seat: int, line: Line) -> float:
        return self.weights[seat] * (self.outlooks[seat].line(line) - self.before[seat])
