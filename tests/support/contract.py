"""The OpenAPI document as a judge of real answers."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

ROOT = Path(__file__).parents[2]
COMMITTED = ROOT / "docs" / "openapi.json"


def operations(document):
    for path, item in document["paths"].items():
        for method, operation in item.items():
            yield method.upper(), path, operation


class Contract:
    def __init__(self, document):
        self.document = document
        # A client should ignore a stray field, but here one means that the document missed it.
        self._schemas = {
            name: schema | {"additionalProperties": False} if "properties" in schema else schema
            for name, schema in document["components"]["schemas"].items()
        }
        self._validator = cache(self._compile)

    def check(self, value, schema):
        """`schema` is a schema, or a component's name."""
        if isinstance(schema, str):
            schema = {"$ref": f"#/components/schemas/{schema}"}
        self._validator(json.dumps(schema)).validate(value)

    def check_answer(self, response):
        """For httpx's `event_hooks`. The frames of a stream are left to its reader."""
        answers = self._operation(response.request)["responses"]
        answer = answers[str(response.status_code)]
        for name in answer["headers"]:
            if self.document["components"]["headers"][name]["required"]:
                assert name in response.headers
        if "content" not in answer:
            assert not response.read()
            return
        media_type = response.headers["content-type"].partition(";")[0]
        content = answer["content"][media_type]
        if media_type.endswith("json"):
            body = json.loads(response.read())
            self.check(body, content["schema"])
            if response.is_error:
                assert body["code"] in answer["x-codes"]

    def _operation(self, request):
        [found] = [
            operation
            for method, path, operation in operations(self.document)
            if method == request.method
            and re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), request.url.path)
        ]
        return found

    def _compile(self, schema):
        whole = json.loads(schema) | {"components": {"schemas": self._schemas}}
        return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
