"""The document's table of contents: its tags, their groups, and the schemas under each."""

import re
from collections.abc import Sequence
from importlib.resources import files

from api.openapi.names import prefix_of
from api.openapi.schemas import Schema
from domain.ruleset import AnyRuleset

_ROUTES = {
    "games": "Create a game, find one, or call one off.",
    "seats": "Take a seat, or leave it.",
    "play": "Read a game, act in it, and follow it.",
    "records": "What a finished game leads to.",
    "players": "One identity across games.",
    "notifications": "Learn of invitations, turns and results, in all of a player's games.",
    "erasure": "Remove chat, or a whole game.",
    "rulesets": "The games on offer, and their content packs.",
    "operating": "For those who run the server.",
}

_TOPIC_SCHEMAS = {"WebSocket": r"\w+Message", "Patches": r"Patch\w*"}
_KINDS = {
    "Actions": (r"(?!New)\w+Action", "What a seat may send"),
    "Events": (r"(?!\w*Logged)\w+Event", "What can happen"),
    "View and types": (r"\w+", "The view, options, content pack and their parts"),
}


def table_of_contents(rulesets: Sequence[AnyRuleset], schemas: dict[str, Schema]) -> Schema:
    """Return the document's tags and groups, and give each schema the first tag that fits it."""

    def tag(name: str, title: str, description: str, pattern: str = "") -> Schema:
        for each in filter(re.compile(pattern).fullmatch, schemas):
            schemas[each].setdefault("x-tags", [name])
        return {"name": name, "x-displayName": title, "description": description}

    def kinds(owner: str, prefix: str, count: int) -> list[Schema]:
        return [
            tag(f"{owner} {kind.lower()}", kind, f"{text} in {owner}.", prefix + pattern)
            for kind, (pattern, text) in list(_KINDS.items())[:count]
        ]

    text = (files("api.openapi") / "topics.md").read_text("utf-8")
    topics = [topic.split("\n\n", 1) for topic in re.split(r"(?m)^# ", text)[1:]]
    groups = {
        "Routes": [tag(name, name.capitalize(), text) for name, text in _ROUTES.items()],
        "Live updates": [tag(x, x, text.strip(), _TOPIC_SCHEMAS.get(x, "")) for x, text in topics],
        **{each.name: kinds(each.name, prefix_of(each), 3) for each in rulesets},
        "Every game": kinds("every game", "", 2),
    }
    return {
        "tags": [each for tags in groups.values() for each in tags],
        "x-tagGroups": [{"name": k, "tags": [x["name"] for x in v]} for k, v in groups.items()],
    }
