"""The document as /docs shows it.

Swagger UI follows every reference below an operation that is unfolded, which for the whole
document freezes the page. In the digest a body is spelt out to a small depth, and what lies deeper
is only named, to be looked up under Schemas. It is OpenAPI 3.0, which Swagger UI reads with a
third of the work.
"""

from typing import Any

from api.openapi.schemas import NULL, Schema, name_in

_DEPTH = {"requestBody": 2, "responses": 1}
_NOTE = "\nThis page shows a digest. Generate clients from [the whole document](openapi.json).\n"


def digest(document: Schema) -> Schema:
    info, components = document["info"], document["components"]
    schemas = components["schemas"]
    listed = {name: _cut(schema, schemas, 0) for name, schema in schemas.items()}
    return _without("webhooks", document) | {
        "openapi": "3.0.3",
        "info": info | {"description": info["description"] + _NOTE},
        "paths": _cut(document["paths"], schemas, 0),
        "components": components | {"schemas": listed},
    }


def _cut(node: Any, schemas: dict[str, Schema], depth: int) -> Any:
    if isinstance(node, list):
        return [_cut(item, schemas, depth) for item in node]
    if not isinstance(node, dict):
        return node
    node = _in_older_words({k: _cut(v, schemas, _DEPTH.get(k, depth)) for k, v in node.items()})
    if node.get("$ref", "").startswith("#/components/schemas/"):
        return _spelt_out(name_in(node), schemas, depth) | _without("$ref", node)
    return node


def _spelt_out(name: str, schemas: dict[str, Schema], depth: int) -> Schema:
    schema = schemas[name]
    is_word_list = "enum" in schema and "description" not in schema
    if is_word_list or (depth and "enum" not in schema):
        spelt: Schema = _cut(schema, schemas, depth - ("properties" in schema))
        return {"title": name} | spelt
    return {"title": name, "type": schema.get("type", "object")}


def _in_older_words(node: Schema) -> Schema:
    match node:
        case {"const": str(word)}:
            return _without("const", node) | {"enum": [word]}
        case {"anyOf": [only, last]} if last == NULL:
            return {**only, **_without("anyOf", node), "nullable": True}
        case {"examples": [example, *_]}:
            return _without("examples", node) | {"example": example}
    return _without("discriminator", node)


def _without(keyword: str, node: Schema) -> Schema:
    return {key: value for key, value in node.items() if key != keyword}
