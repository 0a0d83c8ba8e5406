"""What a series of games showed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean, median

from shortorder.simulator.games import Outcome


class Report:
    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self.games = self.steps = 0
        self.reasons: Counter[str] = Counter()
        self.played: dict[str, Counter[str]] = defaultdict(Counter)
        self.won: dict[str, Counter[str]] = defaultdict(Counter)
        self.measures: dict[str, list[int]] = defaultdict(list)
        for outcome in outcomes:
            self._add(outcome)

    def _add(self, outcome: Outcome) -> None:
        self.games += 1
        self.steps += outcome.steps
        self.reasons[outcome.result.reason] += 1
        for group, names in (("bot", outcome.bots), ("side", outcome.tally.sides)):
            if names:
                self.played[group].update(set(names))
                self.won[group].update({names[seat] for seat in outcome.result.winners})
        for name, value in outcome.tally.measures.items():
            self.measures[name].append(value)

    def as_json(self, seconds: float) -> dict[str, object]:
        return {
            "games": self.games,
            "steps": self.steps,
            "seconds": round(seconds, 3),
            "wins": {bot: self.won["bot"][bot] for bot in sorted(self.played["bot"])},
            "reasons": dict(self.reasons),
            "side_wins": {side: self.won["side"][side] for side in sorted(self.played["side"])},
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
        for group, played in self.played.items():
            for name, games in sorted(played.items()):
                yield f"{group} {name} wins {self.won[group][name] / games:.1%} of {games:,}"
