"""Large imports take turns, and hold little while they wait."""

import asyncio

import pytest
from starlette.requests import ClientDisconnect, Request

from api import uploads
from db.database import Unavailable
from domain.table.limits import MAX_BODY_BYTES

LIMIT = 10 * MAX_BODY_BYTES


class Sender:
    def __init__(self, chunks, stalls=False):
        self.left, self._stalls = chunks, stalls
        self.request = Request({"type": "http", "headers": []}, self._receive)

    async def _receive(self):
        if not self.left:
            await asyncio.Event().wait()
        self.left -= 1
        more = self._stalls or self.left > 0
        return {"type": "http.request", "body": b" " * MAX_BODY_BYTES, "more_body": more}


async def size_of(lanes, sender):
    async with lanes.receive(sender.request, LIMIT) as body:
        return body.tell() // MAX_BODY_BYTES


def test_a_large_body_is_left_with_its_sender_until_its_turn_while_a_small_one_passes():
    async def scene():
        lanes, second = uploads.Uploads(), Sender(8)
        async with lanes.receive(Sender(8).request, LIMIT):
            waiting = asyncio.create_task(size_of(lanes, second))
            await asyncio.sleep(0)
            assert await size_of(lanes, Sender(1)) == 1
            assert second.left == 6
        assert await waiting == 8

    asyncio.run(scene())


def test_one_that_waits_too_long_is_told_to_retry(monkeypatch):
    monkeypatch.setattr(uploads, "QUEUE_SECONDS", 0.01)

    async def scene():
        lanes = uploads.Uploads()
        async with lanes.receive(Sender(3).request, LIMIT):
            with pytest.raises(Unavailable):
                await size_of(lanes, Sender(3))

    asyncio.run(scene())


def test_a_sender_that_stalls_loses_its_turn(monkeypatch):
    monkeypatch.setattr(uploads, "GRACE_SECONDS", 0.01)
    monkeypatch.setattr(uploads, "BYTES_A_SECOND", 10**12)

    async def scene():
        lanes = uploads.Uploads()
        with pytest.raises(ClientDisconnect):
            await size_of(lanes, Sender(3, stalls=True))
        assert await size_of(lanes, Sender(3)) == 3

    asyncio.run(scene())
