import asyncio
from types import SimpleNamespace

import pytest
from websockets.frames import Frame, Opcode

from api.live.room import Subscription
from api.server.outlets import SocketOutlet


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_socket_frames_a_message_of_any_size_as_the_library_does(size):
    written, texts = [], [b"x" * size, b"{}"]
    transport = SimpleNamespace(write=written.append, is_closing=lambda: False)
    protocol = SimpleNamespace(transport=transport, close_sent=False, writable=asyncio.Event())
    SocketOutlet(protocol).write(texts)
    assert written == [b"".join(Frame(Opcode.TEXT, text).serialize(mask=False) for text in texts)]


def test_a_waiter_sleeps_while_its_pushes_are_enough_and_is_not_pushed_once_awake():
    async def scenario():
        subscription, results = Subscription(), [True, False, "never asked for"]
        waiting = subscription.wait(lambda: results.pop(0))
        subscription.notify()
        assert not waiting.done()
        subscription.notify()
        assert waiting.done()
        subscription.notify()
        subscription.clear()
        subscription.notify()
        assert results == ["never asked for"]

    asyncio.run(scenario())


def test_a_push_that_fails_raises_in_its_own_waiter_and_not_in_the_room():
    async def scenario():
        subscription = Subscription()
        waiting = subscription.wait(lambda: 1 / 0)
        subscription.notify()
        with pytest.raises(ZeroDivisionError):
            await waiting

    asyncio.run(scenario())
