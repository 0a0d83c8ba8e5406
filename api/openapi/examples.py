"""Examples for requests and answers. They come from real play, so none can go stale."""

from collections.abc import Iterator, Sequence

import msgspec

from api import envelopes
from api.openapi.schemas import Schema, Writer
from api.openapi.specimen import PLAYER, Specimen, specimen_of
from domain.records import export
from domain.ruleset import AnyRuleset
from domain.table import lobby
from domain.table.actions import Resign, Say
from domain.table.game import Change
from domain.table.snapshot import Snapshot, shown_events, shown_step, snapshot
from domain.values import Viewer

_GAME_ID = "k5ghqvd2mxw7tz3bnr4yjc6ape"
_INVITE_CODE = "the-invite-code"
_SEAT_TOKENS = ("the-seat-token", "the-watch-token")

_Example = tuple[str, str, object]
"""The name of a schema, a title and a value."""


class Examples:
    def __init__(self, rulesets: Sequence[AnyRuleset]) -> None:
        self._specimens = [specimen_of(ruleset) for ruleset in rulesets]
        self._all = [
            *(example for specimen in self._specimens for example in _of_ruleset(specimen)),
            *_of_any_ruleset(self._specimens[0]),
            *_of_records(self._specimens[0]),
            ("RulesetList", "Every ruleset", _ruleset_list(rulesets)),
        ]

    def of(self, schema: str) -> Schema:
        """The first is what "Try it out" fills in."""
        return {title: {"value": _json(value)} for of, title, value in self._all if of == schema}

    def illustrate(self, writer: Writer) -> None:
        """Give the schemas of the commoner actions and events an example each."""
        for specimen in self._specimens:
            for value in specimen.sample():
                if name := writer.names.get(type(value)):
                    writer.components[name].setdefault("examples", [_json(value)])


def _of_ruleset(specimen: Specimen) -> Iterator[_Example]:
    name, acted = specimen.ruleset.name, specimen.acted
    yield "NewGame", f"{name}, with bots", specimen.request
    yield "NewAction", f"{name}: a first move", {"action": acted.step.action}
    yield "Snapshot", name, _seen(specimen.joined, 0)
    yield "Content", name, acted.game.terms.content


def _of_any_ruleset(specimen: Specimen) -> Iterator[_Example]:
    ruleset, acted = specimen.ruleset, specimen.acted
    among_friends = {"ruleset": ruleset.id, "players": ruleset.max_players}
    yield "NewGame", f"{ruleset.name}, by invitation", among_friends
    yield "NewSeat", "In an open game", {"name": PLAYER}
    yield "NewSeat", "By invitation", {"name": PLAYER, "invite_code": _INVITE_CODE}
    yield "NewSeat", "A bot, seated by the host", {"bot": "standard"}
    yield "NewTokens", "For a lost device", {"name": PLAYER}
    yield "NewAction", "Chat", {"action": Say("Good luck!")}
    yield "NewAction", "Resign", {"action": Resign()}

    waiting = _seen(specimen.created, None)
    url = f"http://127.0.0.1:8000/#game={_GAME_ID}&invite={_INVITE_CODE}"
    seated = envelopes.Seated(0, *_SEAT_TOKENS, _seen(specimen.joined, 0))
    events = shown_events(acted.game, acted.step, 0)
    steps = [shown_step(x.game, x.step, 0) for x in (specimen.created, specimen.joined)]
    for answer in (
        envelopes.Created(_GAME_ID, "the-host-token", _INVITE_CODE, url, waiting),
        seated,
        envelopes.Acted(acted.step.version, events, _seen(acted, 0)),
        envelopes.StepList(steps, more=False),
        envelopes.GameList([_summary(waiting)], next_cursor=None),
    ):
        yield type(answer).__name__, ruleset.name, answer
    yield (
        "ContentSchema",
        "Its first lines",
        {"title": f"{ruleset.name} content pack", "type": "object"},
    )
    yield "Health", "All is well", envelopes.Health("ok")


def _of_records(specimen: Specimen) -> Iterator[_Example]:
    name, joined = specimen.ruleset.name, specimen.joined
    ended = lobby.abort(joined.game, joined.step.at)
    steps = export.lines(change.step for change in (specimen.created, joined, ended))
    record = msgspec.Raw(export.beginning(ended.game) + steps + export.ENDING)
    yield "Export", f"{name}, called off at once", record
    yield "Imported", name, envelopes.Imported(_GAME_ID, _seen(ended, None))
    yield "NewFork", "From the deal", {"version": joined.step.version, "bots": ["standard"]}
    yield "NewRematch", "On the same terms", {}
    yield "Rematched", name, envelopes.Rematched(0, *_SEAT_TOKENS, _seen(joined, 0))


def _ruleset_list(rulesets: Sequence[AnyRuleset]) -> envelopes.RulesetList:
    return envelopes.RulesetList([envelopes.RulesetSummary.of(each) for each in rulesets])


def _summary(game: Snapshot) -> envelopes.GameSummary:
    fields = msgspec.structs.asdict(game)
    fields["created_at"] = game.server_time
    names = envelopes.GameSummary.__struct_fields__
    return envelopes.GameSummary(**{name: fields[name] for name in names})


def _seen(change: Change, viewer: Viewer) -> Snapshot:
    return snapshot(change.game, viewer, _GAME_ID, change.step.at)


def _json(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))
