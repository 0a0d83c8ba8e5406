import asyncio
import inspect
from random import Random

import pytest

from shortorder import AsyncClient, Client, Refused
from shortorder.client import AsyncGame, AsyncSeat, Game, Seat
from tests.shortorder import proxy as faults
from tests.shortorder.games import any_action


async def ponder(view, legal_actions, rng):
    await asyncio.sleep(0)
    return rng.choice(legal_actions)


async def fill(client, ruleset, players, **settings):
    game = await client.create(ruleset, players, seed=1, **settings)
    return [await client.join(game["id"], invite_code=game["invite_code"]) for _ in range(players)]


@pytest.mark.parametrize(
    ("blocking", "awaiting"), [(Client, AsyncClient), (Game, AsyncGame), (Seat, AsyncSeat)]
)
def test_both_clients_have_the_same_methods_with_the_same_parameters(blocking, awaiting):
    def methods(cls):
        names = [name for name in dir(cls) if not name.startswith("_")]
        return {name: inspect.signature(getattr(cls, name)).parameters for name in names}

    assert methods(blocking) == methods(awaiting) != {}


def test_seats_and_a_spectator_share_one_event_loop(url):
    async def watch(game):
        return [frame async for frame in game.stream(after=0)]

    async def main():
        async with AsyncClient(url) as client:
            ada, bob = await fill(client, "souvlaki-wars", 2, options={"max_rounds": 1})
            return await asyncio.gather(
                ada.play(ponder, rng=Random(1)),
                bob.play(any_action, rng=Random(2)),
                watch(client.game(ada.game_id)),
            )

    one, other, frames = asyncio.run(main())
    last = frames[-1].data
    assert one == other == last["result"]
    versions = [data["version"] for event, data in frames if event == "step"]
    assert versions == list(range(1, last["version"] + 1))


def test_seats_that_race_for_the_same_tokens_all_reach_the_end(url):
    def greedy(view, legal_actions, rng):
        grabs = [each for each in legal_actions if each["type"] in ("grab", "drop", "ready")]
        return (grabs or legal_actions)[0]

    async def main():
        async with AsyncClient(url) as client:
            seats = await fill(client, "panic-diner", 3, clock={"speed": 100})
            return await asyncio.gather(*(seat.play(greedy) for seat in seats))

    assert [result["reason"] for result in asyncio.run(main())] == ["week_over"] * 3


def test_faults_are_retried_and_refusals_raised(proxy):
    async def main():
        async with AsyncClient(proxy.url) as client:
            [ada, _] = await fill(client, "souvlaki-wars", 2)
            proxy.faults["POST"] += [faults.lose_answer, faults.refuse(503, "unavailable")]
            before = (await ada.snapshot())["version"]
            assert (await ada.act({"type": "say", "text": "Once"}))["version"] == before + 1
            await ada.act({"type": "serve"})

    with pytest.raises(Refused, match="wrong_phase"):
        asyncio.run(main())


def test_the_blocking_client_works_inside_an_event_loop_as_in_a_notebook(client):
    async def main():
        game = client.create("souvlaki-wars", 2)
        return next(client.game(game["id"]).stream()).data["status"]

    assert asyncio.run(main()) == "lobby"


def test_the_blocking_client_says_that_a_bot_that_awaits_needs_the_other(client):
    game = client.create("souvlaki-wars", 2, bots=["random"])
    with pytest.raises(TypeError, match="AsyncClient"):
        client.join(game["id"], invite_code=game["invite_code"]).play(ponder)
