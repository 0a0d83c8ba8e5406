"""What each event card says and does. The first five are printed; the rest are house content."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace

from domain.games.souvlaki_wars.actions import PlayEvent
from domain.games.souvlaki_wars.events import GameStep
from domain.games.souvlaki_wars.events import unforeseen as e
from domain.games.souvlaki_wars.pieces.cards import EffectId
from domain.games.souvlaki_wars.rules.decks import draw_food
from domain.games.souvlaki_wars.rules.targets import NO, YES, Targets, locate
from domain.values import Value, doc

TIP = 2
FINE = 2
REVIEW_REPUTATION = 2
MARKET_CARDS = 2

Apply = Callable[[GameStep, int, PlayEvent], None]


class Caption(Value, frozen=True):
    """What an event card says."""

    effect: Annotated[EffectId, doc("What the card does.")]
    name: Annotated[str, doc("The card's title.")]
    text: Annotated[str, doc("Its effect, in words.")]


@dataclass(frozen=True, slots=True)
class Effect:
    caption: Caption
    targets: Targets
    apply: Apply


EFFECTS: dict[EffectId, Effect] = {}


def _card(effect: EffectId, name: str, text: str, targets: Targets) -> Callable[[Apply], Apply]:
    def add(apply: Apply) -> Apply:
        EFFECTS[effect] = Effect(Caption(effect, name, text), targets, apply)
        return apply

    return add


@_card(
    "plans_are_off",
    "The Plans Are Off",
    "Cancel the next event an opponent plays this round.",
    Targets(),
)
def _plans_are_off(step: GameStep, me: int, play: PlayEvent) -> None:
    step.emit(e.PlansCalledOff(me))


@_card(
    "dirty_store",
    "Dirty Store",
    "This round a seat's customers each give 1 less reputation.",
    Targets(seat="anyone"),
)
def _dirty_store(step: GameStep, me: int, play: PlayEvent) -> None:
    assert play.seat is not None
    step.emit(e.StoreDirtied(play.seat))


@_card(
    "wrong_number",
    "Wrong Number",
    "Swap two phone orders in different lines.",
    Targets(line="anyone", phone=YES, pair=True),
)
def _wrong_number(step: GameStep, me: int, play: PlayEvent) -> None:
    one = locate(step.state.players, play.customer)
    other = locate(step.state.players, play.other_customer)
    step.emit(e.PhoneOrdersSwapped(one.seat, one.customer, other.seat, other.customer))


@_card(
    "ill_have_the_same",
    "I'll Have the Same",
    "A regular customer copies the order, money and reputation of the one ahead.",
    Targets(line="anyone", phone=NO, from_position=1),
)
def _ill_have_the_same(step: GameStep, me: int, play: PlayEvent) -> None:
    spot = locate(step.state.players, play.customer)
    ahead = step.state.players[spot.seat].line[spot.position - 1]
    step.emit(e.OrderCopied(spot.seat, spot.customer.copying(ahead), ahead.id))


@_card(
    "generous_tip",
    "Generous Tip",
    f"A customer pays {TIP} more to whoever serves them this round.",
    Targets(line="anyone"),
)
def _generous_tip(step: GameStep, me: int, play: PlayEvent) -> None:
    spot = locate(step.state.players, play.customer)
    step.emit(e.TipPromised(spot.seat, replace(spot.customer, tip=spot.customer.tip + TIP)))


@_card(
    "queue_jumper",
    "Queue Jumper",
    "Move a customer to the front of their line.",
    Targets(line="anyone", from_position=1),
)
def _queue_jumper(step: GameStep, me: int, play: PlayEvent) -> None:
    spot = locate(step.state.players, play.customer)
    step.emit(e.CustomerMoved(spot.seat, spot.customer, to_seat=spot.seat, position=0))


@_card(
    "smell_of_the_grill",
    "Smell of the Grill",
    "Move an opponent's regular customer to the end of your line.",
    Targets(line="opponent", phone=NO),
)
def _smell_of_the_grill(step: GameStep, me: int, play: PlayEvent) -> None:
    _send(step, play, to_seat=me)


@_card(
    "try_next_door",
    "Try Next Door",
    "Move one of your regular customers to the end of an opponent's line.",
    Targets(seat="opponent", line="own", phone=NO),
)
def _try_next_door(step: GameStep, me: int, play: PlayEvent) -> None:
    assert play.seat is not None
    _send(step, play, to_seat=play.seat)


def _send(step: GameStep, play: PlayEvent, to_seat: int) -> None:
    players = step.state.players
    spot = locate(players, play.customer)
    step.emit(e.CustomerMoved(spot.seat, spot.customer, to_seat, len(players[to_seat].line)))


@_card(
    "prank_call",
    "Prank Call",
    "Discard a phone order. Its seat loses no reputation.",
    Targets(line="anyone", phone=YES),
)
def _prank_call(step: GameStep, me: int, play: PlayEvent) -> None:
    spot = locate(step.state.players, play.customer)
    step.emit(e.PhoneOrderCancelled(spot.seat, spot.customer))


@_card(
    "in_a_hurry",
    "In a Hurry",
    "An opponent's regular customer grows anxious.",
    Targets(line="opponent", phone=NO, anxious=NO),
)
def _in_a_hurry(step: GameStep, me: int, play: PlayEvent) -> None:
    spot = locate(step.state.players, play.customer)
    step.emit(e.MoodChanged(spot.seat, replace(spot.customer, anxious=True)))


@_card(
    "free_ouzo",
    "Free Ouzo",
    "An anxious customer calms down.",
    Targets(line="anyone", anxious=YES),
)
def _free_ouzo(step: GameStep, me: int, play: PlayEvent) -> None:
    spot = locate(step.state.players, play.customer)
    step.emit(e.MoodChanged(spot.seat, replace(spot.customer, anxious=False)))


@_card(
    "health_inspector",
    "Health Inspector",
    f"An opponent pays a fine of {FINE}, or all their money if that is less.",
    Targets(seat="opponent"),
)
def _health_inspector(step: GameStep, me: int, play: PlayEvent) -> None:
    assert play.seat is not None
    step.emit(e.FinePaid(play.seat, min(FINE, step.state.players[play.seat].money)))


@_card("rave_review", "Rave Review", f"Gain {REVIEW_REPUTATION} reputation.", Targets())
def _rave_review(step: GameStep, me: int, play: PlayEvent) -> None:
    step.emit(e.ReviewPublished(me, REVIEW_REPUTATION))


@_card("market_day", "Market Day", f"Draw {MARKET_CARDS} Food cards.", Targets())
def _market_day(step: GameStep, me: int, play: PlayEvent) -> None:
    draw_food(step, me, MARKET_CARDS)
