"""Summarise a series of games, as text or JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean, median

from shortorder.simulator.games import Outcome
from shortorder.simulator.rate import WinRate


class Report:
    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self.games = self.steps = 0
        self.reasons: Counter[str] = Counter()
        self.measures: dict[str, list[int]] = defaultdict(list)
        self._rates: dict[str, dict[str, WinRate]] = {
            group: defaultdict(WinRate) for group in ("bot", "seat", "side")
        }
        for outcome in outcomes:
            self._add(outcome)

    def _add(self, outcome: Outcome) -> None:
        self.games += 1
        self.steps += outcome.steps
        self.reasons[outcome.result.reason] += 1
        seats = tuple(map(str, range(len(outcome.bots))))
        for group, names in (("bot", outcome.bots), ("seat", seats), ("side", outcome.tally.sides)):
            # A bot in several seats has played one game, and won it if any of them did.
            winners = {name for seat, name in enumerate(names) if seat in outcome.result.winners}
            for name in set(names):
                self._rates[group][name].count(name in winners)
        for name, value in outcome.tally.measures.items():
            self.measures[name].append(value)

    def rates(self, group: str) -> dict[str, WinRate]:
        return dict(sorted(self._rates[group].items()))

    def as_json(self, seconds: float) -> dict[str, object]:
        return {
            "games": self.games,
            "steps": self.steps,
            "seconds": round(seconds, 3),
            "wins": {bot: rate.wins for bot, rate in self.rates("bot").items()},
            "reasons": dict(self.reasons),
            "side_wins": {side: rate.wins for side, rate in self.rates("side").items()},
            "win_rates": {
                group: {name: rate.as_json() for name, rate in self.rates(group).items()}
                for group in self._rates
            },
            "measures": {
                name: {"median": median(x), "mean": fmean(x), "min": min(x), "max": max(x)}
                for name, x in self.measures.items()
            },
        }

    def lines(self, seconds: float) -> Iterator[str]:
        yield f"{self.games:,} games, {self.steps:,} steps, {self.steps / seconds:,.0f} steps/s"
        for reason, count in self.reasons.most_common():
            yield f"ended {reason}: {count / self.games:.1%}"
        for name, x in self.measures.items():
            yield f"{name}: median {median(x):g}, mean {fmean(x):.1f}, {min(x)} to {max(x)}"
        for group in self._rates:
            for name, rate in self.rates(group).items():
                yield f"{group} {name} wins {rate}"
