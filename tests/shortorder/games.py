"""Short games of each ruleset, and ways to play them on a `Table`."""

from random import Random

from shortorder import Table

OPTIONS = {
    "souvlaki-wars": {"max_rounds": 4},
    "panic-diner": {},
    "kitchen-rush": {"mode": "combined", "events": True},
}
PACE_MS = 10_000


def table_of(ruleset, players=2, seed=1):
    return Table(ruleset, players, seed=seed, options=OPTIONS[ruleset], pace_ms=PACE_MS)


def any_action(view, legal_actions, rng):
    return rng.choice(legal_actions)


def turns(table, seed=0):
    """Plays to the end, pausing before each move with the seat and its choice."""
    rng = Random(seed)
    while table.result is None:
        seat = table.waiting_for[0]
        action = (
            table.suggest(seat) if rng.random() < 0.7 else rng.choice(table.legal_actions(seat))
        )
        yield seat, action
        table.apply(seat, action)


def finished(table):
    for _ in turns(table):
        pass
    return table


def seen_by(table, seat):
    return table.view(seat), table.legal_actions(seat), table.waiting_for, table.now_ms
