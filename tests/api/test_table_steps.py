from tests.support.api import ok
from tests.support.play import say


def test_the_log_can_be_paged_without_its_play_steps(api):
    game = api.start()
    for seat in game.seats[0], game.seats[1]:
        seat.act(seat.look()["legal_actions"][0])
        seat.act(say())
    steps = ok(game.get("/steps"))["steps"]
    assert len(steps) == 7

    def page(after, limit):
        query = {"play": False, "after": after, "limit": limit}
        return ok(api.get(f"/v1/games/{game.id}/steps", params=query))

    assert page(0, 4) == {"steps": [*steps[:3], steps[4]], "more": True}
    assert page(5, 1) == {"steps": [steps[6]], "more": False}
