"""What a game gives the table. The server, the simulator and the API's schemas know no more."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from domain.errors import Problem, Refusal
from domain.values import Action, Event, Form, Result, Value, Viewer

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
O = TypeVar("O", bound=Form)  # noqa: E741
C = TypeVar("C", bound=Form)
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)
E_contra = TypeVar("E_contra", bound=Event, contravariant=True)
V = TypeVar("V")

MAX_PIECES = 1000
"""Of one kind, in a content pack."""


class StepContext(Protocol[S_co, E_contra]):
    """One change in the making. Rules read it and emit events; `state` follows each of them."""

    @property
    def state(self) -> S_co: ...

    @property
    def now(self) -> int:
        """Game time: whole milliseconds since play began."""

    @property
    def rng(self) -> Random: ...

    @property
    def resigned(self) -> frozenset[int]:
        """In a competitive game these seats can neither win nor trigger the end."""

    def emit(self, event: E_contra) -> None: ...

    def finish(self, result: Result) -> None:
        """End the game. Nothing is emitted afterwards."""


class Terms(Value, Generic[O, C], frozen=True):
    """What is agreed before play."""

    players: int
    options: O
    content: C


class Tally(Value, frozen=True):
    """What the simulator reports of a finished game, besides its result."""

    measures: Mapping[str, int]
    """Such as the rounds played. It shows their median, mean and range."""
    sides: tuple[str, ...] = ()
    """By seat, where seats play different sides. It shows how often each side wins."""


@dataclass(frozen=True, kw_only=True)
class Types:
    """A game's vocabulary. `action`, `event` and `shown_event` are unions of classes."""

    options: type[Form]
    content: type[Form]
    state: type[Value]
    action: object
    event: object
    shown_event: object
    """All that `reveal` can return: the events and their redacted twins."""
    view: type[Value]
    refusal: type[Refusal]
    result: type[Result] = Result
    enums: Mapping[str, object] = field(default_factory=dict)
    """The `Literal` types that the OpenAPI document names. Any other is written inline."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[S, O, C, A, E, V]):
    """A game, as pure functions over its own state, options, content, actions, events and view."""

    id: str
    name: str
    min_players: int
    max_players: int
    real_time: bool
    cooperative: bool
    types: Types
    house_pack: Traversable
    variants: Mapping[str, O]
    """Options for each way to play. The conformance suite plays them all."""

    # Before play.
    content_problems: Callable[[C], Iterable[Problem]]
    """Why a well-formed pack cannot be played at all, with paths inside the pack."""
    resolve_options: Callable[[Terms[O, C], bool], O]
    """The options with every default filled in; the flag says that no person need attend.

    Raises `Invalid`, with paths from `options` or `content`, if these terms cannot be played.
    """
    opening: Callable[[Terms[O, C]], S]
    """The box before anything is shuffled or dealt. Every log is folded from here."""
    setup: Callable[[StepContext[S, E]], None]

    # Legality, written once: a seat may take the candidates that have no refusal.
    waiting_for: Callable[[S], tuple[int, ...]]
    """Whose move it is. While the game runs, that includes seats with nothing to do just now."""
    candidates: Callable[[S, int], Iterable[A]]
    """A superset of the legal actions, without repeats, of a seat whose move it is."""
    refusal: Callable[[S, int, A], Refusal | None]
    """Judges any well-formed action of a seat whose move it is."""

    # Change.
    perform: Callable[[StepContext[S, E], int, A], None]
    """The consequences of a legal action. Never refuses."""
    evolve: Callable[[S, E], S]
    """The next state. Never judges, never draws."""

    # Knowledge.
    view: Callable[[S, Viewer, int], V]
    """All that a viewer may know at this game time, built up from allowed fields."""
    reveal: Callable[[E, Viewer], Event]
    """The event itself, or its redacted twin."""
    imagine: Callable[[V, Terms[O, C], Random], S]
    """A state that shows this view, with all that the view leaves out drawn afresh."""

    # Judgement.
    scores: Callable[[S], tuple[int, ...]]
    """By seat, for a game that the table cuts short."""
    check: Callable[[S, Terms[O, C]], Iterable[str]]
    """The invariants that a state breaks: none, unless the rules or an import are at fault."""
    tally: Callable[[S], Tally]
    standard_bot: Callable[[V, Sequence[A], Random], A | None]
    """Picks one of the legal actions, or None to wait, which only a running game allows."""

    # Time and talk, which a turn-based game leaves alone.
    is_running: Callable[[S], bool] = lambda state: False
    """Whether a day or shift is under way, so that pace applies. It then has a next timer."""
    next_timer: Callable[[S], int | None] = lambda state: None
    """The game time at which time alone next changes the game."""
    on_timer: Callable[[StepContext[S, E]], None] = lambda step: None
    """Does all that is due at `step.now`."""
    on_say: Callable[[StepContext[S, E], int, bool], None] = lambda step, seat, sung: None
    """For a rule that judges chat."""


AnyRuleset = Ruleset[Any, Any, Any, Any, Any, Any]
