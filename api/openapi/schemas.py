"""JSON Schemas from msgspec types, in the shapes that client generators understand.

`msgspec.json.schema_components` describes only what a decoder accepts. A client also needs to know
which defaulted fields a response always holds, and needs named enums and names that never change.
"""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, get_origin

import msgspec
from msgspec import inspect as types

from api.openapi.names import SHARED_TYPES, NameClash, class_name, enum_name
from domain.ruleset import AnyRuleset
from domain.values import Form

Schema = dict[str, Any]

NULL: Schema = {"type": "null"}

_SCALARS: dict[type[types.Type], Schema] = {
    types.AnyType: {},
    types.RawType: {},
    types.NoneType: NULL,
    types.BoolType: {"type": "boolean"},
    types.IntType: {"type": "integer"},
    types.FloatType: {"type": "number"},
    types.StrType: {"type": "string"},
    types.DateTimeType: {"type": "string", "format": "date-time"},
}
_BOUNDS = {
    "ge": "minimum",
    "gt": "exclusiveMinimum",
    "le": "maximum",
    "lt": "exclusiveMaximum",
    "min_length": "minLength",
    "max_length": "maxLength",
    "pattern": "pattern",
}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def array(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def nullable(schema: Schema) -> Schema:
    return {"anyOf": [schema, NULL]}


def constant(word: object) -> Schema:
    return {"type": "string", "const": word}


def tagged(tag_field: str, members: Mapping[Any, Schema]) -> Schema:
    mapping = {tag: member["$ref"] for tag, member in members.items()}
    return {
        "oneOf": list(members.values()),
        "discriminator": {"propertyName": tag_field, "mapping": mapping},
    }


@dataclass(frozen=True)
class Writer:
    """Writes schemas, and adds the classes that they refer to to `components`."""

    components: dict[str, Schema] = field(default_factory=dict)
    names: dict[Any, str] = field(default_factory=dict)
    """Each class's schema name. A class that is not here is named when it is first written."""
    ruleset: AnyRuleset | None = None
    """The ruleset whose own types are being written, which gives them their prefix."""
    filled: bool = False
    """Whether forms are written as the server shows them, with their defaults filled in."""
    _owners: dict[str, object] = field(default_factory=dict)

    def define(self, name: str, schema: Schema, description: str | None = None) -> Schema:
        self._claim(name, "a built-in schema")
        self.components[name] = ({"description": description} if description else {}) | schema
        return ref(name)

    def define_class(self, cls: type, schema: Schema, description: str | None = None) -> None:
        """Use this schema wherever the class appears, in place of the derived one."""
        self.names[cls] = cls.__name__
        self.define(cls.__name__, schema, description)
        self._owners[cls.__name__] = cls

    def of(self, annotation: Any) -> Schema:
        return self._schema(types.type_info(annotation))

    def struct(self, cls: Any, **typed: Schema) -> Schema:
        """Write a class that all rulesets share, given schemas for the fields it leaves open."""
        kind = types.type_info(cls)
        assert isinstance(kind, types.StructType)
        return replace(self, ruleset=None)._struct(kind, typed)

    def _claim(self, name: str, owner: object) -> None:
        if (first := self._owners.setdefault(name, owner)) != owner:
            raise NameClash(name, first, owner)

    def _schema(self, kind: types.Type) -> Schema:
        match kind:
            case types.Metadata():
                return self._schema(kind.type) | (kind.extra_json_schema or {})
            case types.StructType():
                return self._reference(kind)
            case types.UnionType():
                return self._union(kind)
            case types.LiteralType():
                return self._enum(kind.values, enum_name(kind.values, self.ruleset))
            case types.EnumType():
                words = tuple(member.value for member in kind.cls)
                return self._enum(words, class_name(kind.cls, self.ruleset))
            case types.CollectionType():
                items = array(self._schema(kind.item_type))
                return items | _present(minItems=kind.min_length, maxItems=kind.max_length)
            case types.TupleType():
                parts = [self._schema(part) for part in kind.item_types]
                sizes = {"minItems": len(parts), "maxItems": len(parts)}
                return {"type": "array", "prefixItems": parts} | sizes
            case types.DictType():
                return self._mapping(kind)
        bounds = {keyword: getattr(kind, bound, None) for bound, keyword in _BOUNDS.items()}
        return _SCALARS[type(kind)] | _present(**bounds)

    def _reference(self, kind: types.StructType) -> Schema:
        ruleset = None if kind.cls in SHARED_TYPES else self.ruleset
        filled = self.filled and _gets_filled(kind)
        name = self.names.setdefault(kind.cls, class_name(kind.cls, ruleset))
        name += "Filled" if filled else ""
        self._claim(name, kind.cls)
        if name not in self.components:
            self.components[name] = {}  # A class may refer to itself.
            self.components[name] = replace(self, ruleset=ruleset, filled=filled)._struct(kind, {})
        return ref(name)

    def _struct(self, kind: types.StructType, typed: Mapping[str, Schema]) -> Schema:
        cls = get_origin(kind.cls) or kind.cls
        written = issubclass(cls, Form) and not self.filled
        inner = replace(self, filled=not written)
        properties = {kind.tag_field: constant(kind.tag)} if kind.tag_field else {}
        required = list(properties)
        for each in kind.fields:
            if each.name in typed:
                schema = typed[each.name] | _description(each.type)
            else:
                schema = inner._schema(each.type)
            # A field states its default if an older release's export may lack it.
            may_be_absent = written or cls.__struct_config__.omit_defaults or "default" in schema
            if each.required or not may_be_absent:
                required.append(each.encode_name)
            elif isinstance(each.default, str | int | float):
                schema = schema | {"default": msgspec.to_builtins(each.default)}
            properties[each.encode_name] = schema
        return _present(
            description=inspect.cleandoc(cls.__doc__) if cls.__doc__ else None,
            type="object",
            properties=properties,
            required=required or None,
            additionalProperties=False if written else None,
        )

    def _union(self, kind: types.UnionType) -> Schema:
        structs = [x for x in kind.types if isinstance(x, types.StructType) and x.tag_field]
        if len(structs) < 2:
            return {"anyOf": [self._schema(member) for member in kind.types]}
        union = tagged(str(structs[0].tag_field), {x.tag: self._reference(x) for x in structs})
        others = [x for x in kind.types if not (isinstance(x, types.StructType) and x.tag_field)]
        return {"anyOf": [union, *(self._schema(x) for x in others)]} if others else union

    def _enum(self, words: tuple[Any, ...], name: str | None) -> Schema:
        kind = "string" if isinstance(words[0], str) else "integer"
        schema = {"type": kind, "enum": list(words)}
        if name is None:
            return schema
        self._claim(name, f"the enum {words}")
        self.components[name] = schema
        return ref(name)

    def _mapping(self, kind: types.DictType) -> Schema:
        keys = _bare(kind.key_type)
        words = [str(word) for word in keys.values] if isinstance(keys, types.LiteralType) else None
        return _present(
            type="object",
            propertyNames=words and {"enum": words},
            additionalProperties=self._schema(kind.value_type) or True,
            minProperties=kind.min_length,
            maxProperties=kind.max_length,
        )


def _gets_filled(kind: types.Type) -> bool:
    """Check whether the server's copy of a form holds fields that its author may leave out."""
    match kind := _bare(kind):
        case types.StructType() if issubclass(cls := get_origin(kind.cls) or kind.cls, Form):
            fills = not cls.__struct_config__.omit_defaults
            return any((fills and not x.required) or _gets_filled(x.type) for x in kind.fields)
        case types.CollectionType():
            return _gets_filled(kind.item_type)
        case types.DictType():
            return _gets_filled(kind.value_type)
        case types.UnionType():
            return any(map(_gets_filled, kind.types))
    return False


def _bare(kind: types.Type) -> types.Type:
    return kind.type if isinstance(kind, types.Metadata) else kind


def _description(kind: types.Type) -> Schema:
    notes = kind.extra_json_schema if isinstance(kind, types.Metadata) else None
    return _present(description=(notes or {}).get("description"))


def _present(**keywords: object) -> Schema:
    return {keyword: value for keyword, value in keywords.items() if value is not None}
