"""The stream's options in both clients: patches, no legal actions, and presence."""

import asyncio
from contextlib import aclosing, closing
from random import Random

import httpx
import pytest

from shortorder import AsyncClient, Client
from tests.shortorder.games import OPTIONS, PACE_MS
from tests.support.play import read_until, say, timeless


def seated(client, ruleset="souvlaki-wars"):
    clock = {"mode": "stepped", "pace_ms": PACE_MS}
    game = client.create(ruleset, 2, seed=1, options=OPTIONS[ruleset], clock=clock)
    seats = [client.join(game["id"], invite_code=game["invite_code"]) for _ in range(2)]
    return client.game(game["id"], game["host_token"]), seats


def next_snapshot(frames):
    return read_until(frames, lambda frame: frame.event == "snapshot")[-1].data


@pytest.mark.parametrize("legal_actions", [True, False])
def test_patches_give_snapshots_that_the_caller_may_change(client, ruleset, legal_actions):
    (host, seats), rng = seated(client, ruleset), Random(1)
    frames = seats[0].stream(patches=True, legal_actions=legal_actions)
    for _ in range(10):
        seen, game = next_snapshot(frames), seats[0].snapshot()
        assert timeless(seen) == timeless(game) | ({} if legal_actions else {"legal_actions": []})
        seen["view"].clear()
        mover = seats[game["waiting_for"][0]]
        answer = mover.send(rng.choice(mover.snapshot()["legal_actions"]))
        assert (answer.keys(), answer["version"]) == ({"version", "events"}, game["version"] + 1)
    host.abort()
    assert timeless(list(frames)[-1].data) == timeless(seats[0].snapshot())


def test_the_async_client_follows_with_patches(client, url):
    _, (seat, _) = seated(client)

    async def follow():
        async with AsyncClient(url) as awaiting:
            again = await awaiting.seat(seat.game_id, seat.token)
            async with aclosing(again.stream(patches=True)) as frames:
                await anext(frames)
                await again.send(say())
                return await anext(frames), await anext(frames)

    step, snapshot = asyncio.run(follow())
    assert (step.event, snapshot.event) == ("step", "snapshot")
    assert timeless(snapshot.data) == timeless(seat.snapshot())


@pytest.mark.parametrize("cut_at", [b"event: patch", b'"patch":['], ids=["before", "inside"])
def test_a_stream_that_breaks_at_a_patch_resumes_with_the_right_snapshots(client, proxy, cut_at):
    host, (seat, rival) = seated(client)

    def move():
        mover = (seat, rival)[seat.snapshot()["waiting_for"][0]]
        mover.send(mover.snapshot()["legal_actions"][0])

    def break_at_the_second_patch(exchange):
        sent, headers = b"", dict(exchange.headers)
        with httpx.stream(
            "GET", f"{proxy.http.base_url}{exchange.path}", headers=headers, timeout=60
        ) as live:
            chunks = live.iter_bytes()
            for states in range(3):
                if states:
                    move()
                while sent.count(b"event: patch") < states or not sent.endswith(b"\n\n"):
                    sent += next(chunks)
        move()
        host.abort()
        exchange.answer(200, sent, keep=sent.rindex(cut_at))
        exchange.close_connection = True

    with Client(proxy.url) as flaky:
        again = flaky.seat(seat.game_id, seat.token)
        proxy.faults["GET"].append(break_at_the_second_patch)
        frames = list(again.stream(after=0, patches=True))
    assert [data for event, data in frames if event == "step"] == seat.steps()["steps"]
    snapshots = [data for event, data in frames if event == "snapshot"]
    assert [seen["version"] for seen in snapshots] == [3, 4, 7]
    for seen in snapshots:
        assert timeless(seen) == timeless(seat.snapshot(version=seen["version"]))


def test_a_stream_that_asks_for_presence_gets_it(client):
    _, (seat, _) = seated(client)
    with closing(seat.stream(presence=True)) as frames:
        assert 0 in read_until(frames, lambda x: x.event == "presence")[-1].data["online"]
