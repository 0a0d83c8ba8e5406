"""Whatever befalls the link, nothing is lost and nothing happens twice."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.souvlaki_clicks import play


@pytest.fixture
def pair(visitor, new_game):
    link = new_game("souvlaki-wars")["invite_url"]
    return visitor("Mary").join(link), visitor("Nick").join(link)


def chat_of(visitor):
    return visitor.page.get_by_role("log", name="Chat").locator(".saying")


def events_of(visitor, kind):
    steps = httpx.get(f"{visitor.url}/v1/games/{visitor.game_id}/steps").json()["steps"]
    return [event for step in steps for event in step["events"] if event["type"] == kind]


def lose_answers(visitor, pattern):
    """The server gets each request, and the browser never hears back."""

    def swallow(route):
        route.fetch()
        route.abort()

    visitor.page.route(pattern, swallow)


def test_a_game_survives_a_reload_and_a_server_restart(pair, site):
    mary, nick = pair
    mary.say("Before")
    mover = play(pair, until="Pick")
    hand = mover.page.get_by_role("list", name="Your hand")
    cards = hand.aria_snapshot()

    mover.page.reload()
    mover.sees("Your turn: pick a customer")
    assert hand.aria_snapshot() == cards

    site.kill()
    try:
        mover.sees("Reconnecting")
        mover.button(re.compile("^Pick")).first.click()
        nick.say("During")
        nick.say("Still during")
    finally:
        site.start()

    for player in pair:
        player.sees(f"{mover.name} picked")
        expect(chat_of(player)).to_have_text(["Mary Before", "Nick During", "Nick Still during"])
        expect(player.page.get_by_text("Reconnecting")).to_be_hidden()
    assert len(events_of(mary, "customer_picked")) == 1


def test_a_seat_or_a_message_whose_answer_is_lost_is_not_doubled_by_a_reload(visitor, new_game):
    mary = visitor("Mary")
    mary.page.goto(new_game("souvlaki-wars", players=3)["invite_url"])

    lose_answers(mary, "**/seats")
    mary.page.get_by_label("Your name").fill("Mary")
    with mary.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        mary.click("Join the game")
    mary.page.unroute_all(behavior="wait")
    mary.page.reload()

    lose_answers(mary, "**/actions")
    mary.say("Once")
    expect(chat_of(mary)).to_have_text(["Mary Once"])
    mary.page.reload()
    mary.say("Twice")
    mary.page.unroute_all(behavior="wait")

    expect(chat_of(mary)).to_have_text(["Mary Once", "Mary Twice"])
    assert len(events_of(mary, "seat_taken")) == 1


def test_a_phone_that_was_away_catches_up(pair):
    mary, nick = pair
    nick.sees("The game began.")
    nick.context.set_offline(True)
    nick.sees("Reconnecting")
    mary.say("Wake up")
    mary.button(re.compile("^Choose")).first.click()
    mary.sees("Mary opened")

    nick.context.set_offline(False)
    nick.sees("Your turn: choose a restaurant")
    expect(chat_of(nick)).to_have_text(["Mary Wake up"])


def test_a_countdown_ignores_a_device_whose_clock_is_wrong(visitor, new_game):
    game = new_game("souvlaki-wars", bots=["standard"], clock={"turn_seconds": 3600})
    mary = visitor()
    mary.page.clock.set_fixed_time("2001-01-01T00:00:00Z")
    mary.join(game["invite_url"])
    expect(mary.page.get_by_role("timer")).to_have_text(re.compile(r"^5\d:\d\d$"))
