"""Imports of the largest size, shaped to be costly to parse, against the memory cap."""

import pytest

from domain.registry import RULESETS
from domain.table.limits import MAX_EXPORT_BYTES
from tests.limits.capped import capped_server
from tests.support.api import Api, refused
from tests.support.length import length
from tests.support.play import at_once
from tests.support.records import short_export

EXPORT = short_export(RULESETS["souvlaki-wars"]).decode()
TO_STEPS = EXPORT[: EXPORT.index("\n")]
TO_EVENTS = EXPORT[: EXPORT.index('{"type":"game_created"')]

# A start, a piece to repeat, an end and an encoding.
SHAPES = {
    "one key": ('{"🥙', "a", '":0}', "utf-8"),
    "empty steps": (TO_STEPS, "{},", "{}]}", "utf-8"),
    "zeros": (TO_STEPS, "0,", "0]}", "utf-8"),
    "empty events": (TO_EVENTS, "{},", "{}]}]}", "utf-8"),
    "many keys": (TO_STEPS + "{", '"a":0,', '"a":0}]}', "utf-8"),
    "one string": (TO_EVENTS + '{"type":"🥙', "a", '"}]}]}', "utf-8"),
    "one value": ('{"content":[', "[],", "0]}", "utf-8"),
    "cut short": (TO_STEPS, "{},", "", "utf-8"),
    "UTF-16": (TO_EVENTS, '{"🥙":"' + "語" * 30 + "a" * 24 + '"},', "{}]}]}", "utf-16-le"),
    "UTF-16 that grows": ('{"content":"', "語", '"}', "utf-16-le"),
}


def body(start, piece, end, encoding):
    start, piece, end = (text.encode(encoding) for text in (start, piece, end))
    return start + piece * ((MAX_EXPORT_BYTES - len(start + end)) // len(piece)) + end


@pytest.mark.long
def test_costly_imports_are_refused_within_the_memory_cap(tmp_path):
    with capped_server(tmp_path) as server:

        def send(content):
            with Api(server.url) as api:
                return refused(api.post("/v1/imports", content=content, timeout=120))

        for shape in list(SHAPES.values())[: length(2, None)]:
            assert set(at_once(send, [body(*shape)] * length(1, 5))) == {(422, "invalid_request")}
