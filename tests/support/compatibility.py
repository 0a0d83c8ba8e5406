"""What, between two OpenAPI documents, would break a client that was written for the older.

Clients are told to ignore fields, events and codes that they do not know, so answers may gain
those, and rulesets. General-purpose checkers call each such gain a break.
"""

from tests.support.contract import operations

OPEN_ENUMS = ("ProblemCode", "RulesetId")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaking_changes(old, new):
    return list(dict.fromkeys(_Comparison(old, new).documents()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.seen = set()

    def documents(self):
        for name in self.old["components"]["schemas"]:
            if name not in self.new["components"]["schemas"]:
                yield f"{name}: the schema is gone, and generated clients use its name"
        for name, scheme in self.old["components"]["securitySchemes"].items():
            now = self.new["components"]["securitySchemes"].get(name, {})
            if any(now.get(key) != scheme[key] for key in scheme if key != "description"):
                yield f"{name}: the security scheme changed"
        for method, path, was in operations(self.old):
            if now := self.new["paths"].get(path, {}).get(method.lower()):
                yield from self.request(f"{method} {path}", was, now)
                yield from self.answers(f"{method} {path}", was["responses"], now["responses"])
            else:
                yield f"{method} {path}: the operation is gone"

    def request(self, place, was, now):
        if was["operationId"] != now["operationId"]:
            yield f"{place}: the operation id changed"
        ways_in = now["security"] or [{}]
        if {} not in ways_in and any(way not in ways_in for way in was["security"] or [{}]):
            yield f"{place}: credentials that were enough no longer are"
        before, after = _inputs(self.old, was), _inputs(self.new, now)
        for name, each in after.items():
            if each.get("required") and not before.get(name, {}).get("required"):
                yield f"{place}: {name} is now required"
        for name, each in before.items():
            if name in after:
                yield from self.schemas(f"{place} {name}", each["schema"], after[name]["schema"])
            else:
                yield f"{place}: {name} is gone"

    def answers(self, place, was, now):
        for status in now:
            if status.startswith("2") and status not in was:
                yield f"{place}: {status} is a new way to succeed"
        for status, before in was.items():
            here = f"{place} {status}"
            if (after := now.get(status)) is None:
                yield f"{here}: the answer is gone"
                continue
            for part in ("headers", "content", "x-codes"):
                lost = [x for x in before.get(part, ()) if x not in after.get(part, ())]
                yield from (f"{here}: {name} is gone" for name in lost)
            for media_type, old in before.get("content", {}).items():
                new = after.get("content", {}).get(media_type, old)
                for key in ("schema", "x-itemSchema"):
                    yield from self.schemas(here, old.get(key, {}), new.get(key, {}), sent=False)

    def schemas(self, place, old, new, sent=True):
        """What clients send may only widen. What they are answered may only narrow."""
        was, now = _choices(self.old, old), _choices(self.new, new)
        narrow, wide = (was, now) if sent else (now, was)
        if "any" in wide:
            return
        is_open = sum("properties" in choice for choice in was.values()) > 1
        for kind, choice in narrow.items():
            if kind == "integer" and "number" in wide:
                continue
            if kind not in wide and (sent or not (is_open and "properties" in choice)):
                yield f"{place}: {'no longer takes' if sent else 'may now be'} {kind}"
        for kind, choice in was.items():
            if kind not in now:
                if "properties" in choice and not sent:
                    yield f"{place}: is never {kind} now"
            elif "properties" not in choice:
                yield from self.plain(place, choice, now[kind], sent)
            elif (kind, sent) not in self.seen:
                self.seen.add((kind, sent))
                yield from self.fields(kind, choice, now[kind], sent)

    def fields(self, name, was, now, sent):
        before, after = set(was.get("required", ())), set(now.get("required", ()))
        for field in sorted(after - before if sent else before - after):
            yield f"{name}.{field}: {'is now required' if sent else 'may now be missing'}"
        for field, old in was["properties"].items():
            if (new := now["properties"].get(field)) is None:
                yield f"{name}.{field}: the field is gone"
                continue
            if sent and "default" in old and old["default"] != new.get("default"):
                yield f"{name}.{field}: the default changed"
            yield from self.schemas(f"{name}.{field}", old, new, sent)

    def plain(self, place, was, now, sent):
        narrow, wide = (was, now) if sent else (now, was)
        for bound in (*_FLOORS, *_CEILINGS):
            sign = 1 if bound in _FLOORS else -1
            if bound in wide and (bound not in narrow or sign * (narrow[bound] - wide[bound]) < 0):
                yield f"{place}: {bound} is {'tighter' if sent else 'looser'}"
        for keyword in ("const", "pattern", "format"):
            if keyword in wide and narrow.get(keyword) != wide[keyword]:
                yield f"{place}: {keyword} changed"
        yield from _words(place, was, now, sent)
        yield from _words(place, was.get("propertyNames", {}), now.get("propertyNames", {}), sent)
        for keyword in ("items", "additionalProperties"):
            if isinstance(old := was.get(keyword), dict):
                new = now.get(keyword)
                yield from self.schemas(f"{place}[]", old, {} if new in (None, True) else new, sent)
        for old, new in zip(was.get("prefixItems", ()), now.get("prefixItems", ()), strict=False):
            yield from self.schemas(f"{place}[]", old, new, sent)


def _words(place, was, now, sent):
    if "enum" in was and "enum" in now:
        yield from (f"{place}: {x} is gone" for x in was["enum"] if x not in now["enum"])
        if not sent and was.get("name") not in OPEN_ENUMS:
            yield from (f"{place}: may now be {x}" for x in now["enum"] if x not in was["enum"])
    elif "enum" in (now if sent else was):
        yield f"{place}: {'takes only some words now' if sent else 'may now be any word'}"


def _choices(document, schema, name=None):
    """A union's members: an object by its schema's name, and anything else by its type."""
    if "$ref" in schema:
        return _choices(document, _resolve(document, schema), schema["$ref"].rpartition("/")[2])
    if members := schema.get("oneOf") or schema.get("anyOf"):
        return {k: v for member in members for k, v in _choices(document, member).items()}
    kind = name if "properties" in schema else schema.get("type", "any")
    return {kind: schema | {"name": name}}


def _inputs(document, operation):
    parameters = [_resolve(document, each) for each in operation["parameters"]]
    inputs = {f"{each['in']} parameter {each['name']}": each for each in parameters}
    body = operation.get("requestBody", {})
    for media_type, content in body.get("content", {}).items():
        inputs[f"{media_type} body"] = content | {"required": body["required"]}
    return inputs


def _resolve(document, item):
    if "$ref" not in item:
        return item
    _, _, section, name = item["$ref"].split("/")
    return document["components"][section][name]
