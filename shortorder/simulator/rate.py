"""A win rate with its confidence interval."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass
class WinRate:
    wins: int = 0
    games: int = 0

    def count(self, won: bool) -> None:
        self.wins += won
        self.games += 1

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which unlike the normal one holds at 0% and at 100%."""
        games, wins = self.games, self.wins
        middle = (wins + _Z**2 / 2) / (games + _Z**2)
        margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
        return max(0.0, middle - margin), min(1.0, middle + margin)

    def as_json(self) -> dict[str, float]:
        low, high = self.interval
        figures = {"rate": self.rate, "low": low, "high": high}
        return {"wins": self.wins, "games": self.games} | {
            name: round(figure, 4) for name, figure in figures.items()
        }

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.rate:.1%} of {self.games:,} (95% interval {low:.1%} to {high:.1%})"
