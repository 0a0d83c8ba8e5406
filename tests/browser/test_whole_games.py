"""A seat's page follows whole games with the house packs, so that rare scenes are drawn too."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from shortorder import Table
from tests.support.api import Api, Caller
from tests.support.browser import SMALL_PHONE
from tests.support.length import length

HARDER = {"mode": "combined", "events": True, "empty_storerooms": True, "on_strike": True}
GAMES = [
    ("souvlaki-wars", 4, {}, range(length(0, 3))),
    ("panic-diner", 2, {}, range(length(1, 10))),
    ("panic-diner", 5, {}, range(length(0, 3))),
    ("kitchen-rush", 2, HARDER, range(length(1, 6))),
    ("kitchen-rush", 4, {"mode": "star_kitchen", "max_attempts": 1}, range(length(0, 1))),
    ("kitchen-rush", 2, {}, range(length(0, 1))),
]
BLUNDERS = 0.05
# Resizing the window after each kind of move is slow, so only the long run does it.
AT_EVERY_SIZE = length(False, True)
BREAKS = ("briefing", "setup", "between_shifts", "investing")
CUT_SHORT = """(boxes) => boxes
  .filter((box) => box.scrollHeight > box.clientHeight + 2).map((box) => box.textContent)"""
UNWORDED = re.compile(r"\b(undefined|null|NaN|[a-z]+_[a-z_]+)\b|\[object|gone wrong")


def look_over(person, version):
    expect(person.page.locator("main")).to_have_attribute("data-version", str(version))
    text = person.page.locator("body").text_content()
    slips = [text[max(0, x.start() - 40) : x.end() + 40] for x in UNWORDED.finditer(text)]
    assert (slips, person.faults) == ([], [])
    assert person.page.locator(".coach, .pd-today").evaluate_all(CUT_SHORT) == []
    assert person.page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]


def seat_everybody(person, game, players):
    person.join(game.created["invite_url"])
    own = Caller(game.api, game.id, person.stored("player")["token"])
    return [own, *(game.join() for _ in range(1, players))]


@pytest.mark.long
@pytest.mark.parametrize(
    ("ruleset", "players", "options", "seed"),
    [(*terms, seed) for *terms, seeds in GAMES for seed in seeds],
)
def test_each_new_kind_of_scene_is_drawn_in_words_and_fits_a_phone(
    visitor, site, ruleset, players, options, seed
):
    mary, rng, seen = visitor("Mary", SMALL_PHONE), Random(seed), set()
    table = Table(ruleset, players, seed=seed, options=options)
    with Api(site.url) as api:
        game = api.create(ruleset, players, seed=seed, options=options, clock={"mode": "stepped"})
        seats = seat_everybody(mary, game, players)
        while table.result is None:
            seat = table.waiting_for[0]
            action = table.suggest(seat, "random" if rng.random() < BLUNDERS else "standard")
            table.apply(seat, action)
            answer = seats[seat].act(action)
            view = answer["game"]["view"]
            setting = str([view.get(part) for part in ("phase", "day", "scenario", "event")])
            scenes = {setting, *((seat == 0, event["type"]) for event in answer["events"])}
            if not scenes <= seen or table.result:
                look_over(mary, answer["version"])
            move = (action["type"], action.get("station"), view["phase"])
            playing = seat == 0 and not table.result and view["phase"] not in BREAKS
            if AT_EVERY_SIZE and playing and move not in seen:
                look_over(mary, answer["version"])
                mary.has_in_sight(f"{ruleset}-{action['type']}")
                seen.add(move)
            seen |= scenes
    mary.inspect(f"{ruleset}-ending")
    mary.click("Step through")
    mary.click("Next step")
    mary.sees("Step 2 of")
    look_over(mary, answer["version"])
