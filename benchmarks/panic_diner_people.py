"""Print how Panic Diner goes for one person beside `standard` bots, under the real clock.

Weeks are played at level 0 with the house pack and the default pace, on seeds from 0.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from random import Random

from benchmarks.person import MixedGame, Person
from domain.games.panic_diner.actions import GameAction
from domain.games.panic_diner.bot import choose
from domain.games.panic_diner.events import OrderCompleted, TokenPlacedForGuest, WasherEmptied
from domain.games.panic_diner.ruleset import PANIC_DINER
from domain.games.panic_diner.view import View

COLUMNS = ("Person", "Bots", "Won", "Mean awards", "Stars", "Guest's plates", "Jams a week")


def only_get_ready(view: View, legal: Sequence[GameAction], rng: Random) -> GameAction | None:
    return choose(view, legal, rng) if view.phase == "briefing" else None


PEOPLE = {
    "Never touches a token": Person(policy=only_get_ready),
    "Acts every 3 s": Person(every_ms=3000),
    "Acts every 5 s": Person(every_ms=5000),
}


def measure(person: Person, bots: int, weeks: int) -> list[str]:
    """Play the weeks, and return a row's figures. Stars and plates are the person's share."""
    won = awards = jams = 0
    stars: Counter[int] = Counter()
    plates: Counter[int] = Counter()
    for seed in range(weeks):
        week = MixedGame(PANIC_DINER, [person], bots, seed=seed)
        for event in (event for change in week.play() for event in change.step.events):
            match event:
                case OrderCompleted(seat, star=True):
                    stars[seat] += 1
                case TokenPlacedForGuest(seat):
                    plates[seat] += 1
                case WasherEmptied():
                    jams += 1
        assert week.game.result is not None
        won += bool(week.game.result.winners)
        awards += week.game.result.scores[0]
    shares = (f"{each[0] / max(1, each.total()):.0%}" for each in (stars, plates))
    return [f"{won / weeks:.1%}", f"{awards / weeks:.1f}", *shares, f"{jams / weeks:.1f}"]


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=200, help="for each row")
    parser.add_argument("--bots", type=int, nargs="+", default=[1], choices=range(1, 5))
    arguments = parser.parse_args()
    print_row(*COLUMNS)
    print_row(*["---"] * len(COLUMNS))
    for bots in arguments.bots:
        for name, person in PEOPLE.items():
            print_row(name, bots, *measure(person, bots, arguments.weeks))


if __name__ == "__main__":
    main()
