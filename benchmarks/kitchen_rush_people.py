"""Print how a model of a person fares beside one `standard` bot in Kitchen Rush.

The person acts every few seconds, on a view that is a moment old, under the real clock. Games have
the default investments and coins, on seeds from 0.
"""

import argparse
from statistics import median
from typing import NamedTuple

from benchmarks.kitchen_rush_balance import SETTINGS, print_row
from benchmarks.person import MixedGame, Person
from domain.games.kitchen_rush.events.floor import OrderTaken
from domain.games.kitchen_rush.events.shift import ShiftStarted
from domain.games.kitchen_rush.ruleset import KITCHEN_RUSH

COLUMNS = ("Scenario", "Won", "Person's guests", "First order within 45 s", "Median", "Latest")
SOON_S = 45


class Outcome(NamedTuple):
    won: bool
    guests: int
    persons_guests: int
    first_orders_s: list[float]
    """For each shift, when the person first took an order: infinite if they never did."""


def play(options: dict[str, object], person: Person, seed: int) -> Outcome:
    table = MixedGame(KITCHEN_RUSH, [person], 1, options, seed=seed)
    firsts: list[float] = []
    started = 0
    for change in table.play():
        for event in change.step.events:
            if isinstance(event, ShiftStarted):
                started = change.step.now_ms
                firsts.append(float("inf"))
            elif isinstance(event, OrderTaken) and event.seat == 0:
                firsts[-1] = min(firsts[-1], (change.step.now_ms - started) / 1000)
    game = table.game
    won, guests = bool(game.result and game.result.winners), game.state.guests
    return Outcome(won, len(guests), sum(guest.seat == 0 for guest in guests), firsts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="of each scenario")
    parser.add_argument("--every-ms", type=int, default=3000, help="between the person's actions")
    arguments = parser.parse_args()
    person, games = Person(arguments.every_ms), arguments.games

    print_row(*COLUMNS)
    print_row(*["---"] * len(COLUMNS))
    for name, options in SETTINGS.items():
        played = [play(options, person, seed) for seed in range(games)]
        firsts = [seconds for each in played for seconds in each.first_orders_s]
        share = sum(each.persons_guests for each in played) / sum(each.guests for each in played)
        print_row(
            name,
            f"{sum(each.won for each in played)}/{games}",
            f"{share:.0%}",
            f"{sum(seconds <= SOON_S for seconds in firsts)}/{len(firsts)} shifts",
            f"{median(firsts):.0f} s",
            f"{max(firsts):.0f} s",
        )


if __name__ == "__main__":
    main()
