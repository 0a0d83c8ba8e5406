"""What can be seen. Seats and spectators see the same: no secret belongs to anyone."""

from domain.games.panic_diner.events import (
    GameEvent,
    ShownEvent,
    TokensShown,
    TokensSpread,
    VisitorDealt,
    VisitorDealtFaceDown,
)
from domain.games.panic_diner.pieces import (
    CardId,
    Cat,
    Challenge,
    ChallengeId,
    Plate,
    Token,
    Washer,
)
from domain.games.panic_diner.state import Blunder, Phase, State, Waiter
from domain.values import Seat, Value, Viewer


class View(Value, frozen=True, kw_only=True):
    """The diner, but for the stacks, face-down cards and undersides that nobody has seen."""

    you: Seat | None
    day: int
    phase: Phase
    ends_at_ms: int | None
    challenge: Challenge | None
    past_challenges: tuple[ChallengeId, ...]
    appointed: Seat | None
    spoiled: Blunder | None
    stars_a_day: int
    stars_left: int
    awards: tuple[bool, ...]
    table: tuple[Token, ...]
    token_size: int
    players: tuple[Waiter, ...]
    guest_plates: tuple[Plate, ...]
    washer: Washer
    washed: tuple[CardId, ...]
    stack_size: int
    cat: Cat | None = None

    @property
    def today(self) -> str | None:
        return self.challenge.id if self.challenge else None


def view(state: State, viewer: Viewer, now: int) -> View:
    return View(
        you=viewer,
        day=state.day,
        phase=state.phase,
        ends_at_ms=state.ends_at_ms,
        challenge=state.challenge,
        past_challenges=state.past_challenges,
        appointed=state.appointed,
        spoiled=state.spoiled,
        stars_a_day=state.stars_a_day,
        stars_left=state.stars_left,
        awards=state.awards,
        table=tuple(state.table.values()),
        token_size=state.token_size,
        players=state.players,
        guest_plates=state.guest_plates,
        washer=state.washer,
        washed=state.washed,
        stack_size=len(state.stack),
        cat=state.cat,
    )


def reveal(event: GameEvent, viewer: Viewer) -> ShownEvent:
    match event:
        case TokensSpread(tokens):
            return TokensShown(tokens)
        case VisitorDealt(seat):
            return VisitorDealtFaceDown(seat)
        case _:
            return event
