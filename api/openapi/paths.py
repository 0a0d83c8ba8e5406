"""FastAPI describes a route's parameters. Its outline gives the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus

from api import envelopes
from api.openapi.conventions import ACCESS_CODES, IDEMPOTENCY_KEY, SECURITY
from api.openapi.errors import problem_answers
from api.openapi.examples import Examples
from api.openapi.links import links_from
from api.openapi.operations import OUTLINE, Outline
from api.openapi.schemas import NULL, Schema, Writer, ref
from domain.ruleset import AnyRuleset

_NOT_JSON: dict[str, Schema] = {
    "Metrics": {
        "description": "Prometheus's text format.",
        "content": {"text/plain": {"schema": {"type": "string"}}},
    },
    "Frame": {
        "description": (
            "Server-sent events, each of them a `Frame`: `step` with a `ShownStep`, `snapshot` "
            "with a `Snapshot` whenever the stream has caught up, and `ping` after 10 idle "
            "seconds. The stream closes after a finished game's snapshot, whose `id` is `end`."
        ),
        # OpenAPI 3.2 calls this `itemSchema`, but few generators read 3.2.
        "content": {"text/event-stream": {"x-itemSchema": ref("Frame")}},
    },
}


@dataclass(frozen=True)
class Operations:
    writer: Writer
    rulesets: Sequence[AnyRuleset]
    examples: Examples

    def finish(self, path: str, method: str, draft: Schema) -> Schema:
        outline = Outline(**draft[OUTLINE])
        parameters = [_parameter(each) for each in draft.get("parameters", ())]
        codes = [*_implied_codes(path, method, outline, parameters), *outline.errors]
        judges = self.rulesets if outline.judged_by_rules else ()
        answers = self._successes(method, outline) | problem_answers(codes, judges)
        if method == "post":
            parameters.append({"$ref": f"#/components/parameters/{IDEMPOTENCY_KEY['name']}"})
        operation = {
            "operationId": draft["operationId"],
            "tags": draft["tags"],
            "summary": draft["summary"].capitalize(),
            "description": draft["description"],
            "security": SECURITY[outline.who],
            "parameters": parameters,
        }
        if outline.body:
            operation["requestBody"] = self._body(outline.body)
        return operation | {"responses": {x: _with_headers(answers[x]) for x in answers}}

    def _successes(self, method: str, outline: Outline) -> dict[str, Schema]:
        name, status = outline.answer, str(outline.status)
        if name is None:
            return {status: {"description": HTTPStatus(outline.status).phrase}}
        if name == "Frame":
            ended = {"description": "The cursor is `end`. This stops an `EventSource`."}
            return {status: _NOT_JSON[name], "204": ended}
        if name in _NOT_JSON:
            return {status: _NOT_JSON[name]}
        content = self._json(name)
        headers = ["Idempotent-Replayed"] if method == "post" else []
        if outline.who == "creator":
            headers.append("Location")
        description = self.writer.components[name]["description"]
        answer = {"description": description, "headers": headers, "content": content}
        return {status: answer | ({"links": links} if (links := links_from(name)) else {})}

    def _body(self, name: str) -> Schema:
        content = self._json(name)
        # A body none of whose fields is required may be left out.
        required = {"required", "oneOf", "anyOf"} & set(self.writer.components[name])
        return {"required": bool(required), "content": content}

    def _json(self, name: str) -> Schema:
        known = name in self.writer.components
        schema = ref(name) if known else self.writer.of(getattr(envelopes, name))
        return {"application/json": {"schema": schema, "examples": self.examples.of(name)}}


def _implied_codes(
    path: str, method: str, outline: Outline, parameters: list[Schema]
) -> Iterator[str]:
    yield from ACCESS_CODES[outline.who]
    yield from outline.refusals
    if "{" in path:
        yield "not_found"
    if method == "post" or any(each["name"] != "id" for each in parameters):
        yield "invalid_request"
    if method == "post":
        yield from ("idempotency_key_reused", "too_large")
    if path.startswith("/v1/") and not path.startswith("/v1/rulesets"):
        yield "unavailable"


def _parameter(draft: Schema) -> Schema:
    """Pydantic allows null for a parameter that may be left out, but a URL cannot say null."""
    schema = {k: v for k, v in draft["schema"].items() if k not in ("title", "description")}
    for choice in schema.pop("anyOf", ()):
        if choice != NULL:
            schema |= choice
    return draft | {"schema": schema}


def _with_headers(answer: Schema) -> Schema:
    names = ("X-Request-Id", *answer.get("headers", ()))
    return answer | {"headers": {name: {"$ref": f"#/components/headers/{name}"} for name in names}}
