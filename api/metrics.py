"""What `/metrics` shows. Each process counts for itself."""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        steps = Counter(
            "shortorder_steps",
            "Steps committed after a game's first. Play actions have the cause `move`.",
            ["ruleset", "cause"],
            registry=registry,
        )
        self._steps = cache(steps.labels)
        self.actions = Counter(
            "shortorder_actions", "Actions accepted over HTTP.", registry=registry
        )
        self.refusals = Counter(
            "shortorder_refusals", "Errors answered, by code.", ["code"], registry=registry
        )
        self.commit_time = Histogram(
            "shortorder_commit_seconds",
            "Time to make one batch of steps durable.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.timer_lateness = Histogram(
            "shortorder_timer_lateness_seconds",
            "How long after its time a timer fired.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.streams = Gauge(
            "shortorder_streams", "Open streams and long polls.", registry=registry
        )
        self.cached_games = Gauge("shortorder_cached_games", "Games in memory.", registry=registry)

    def count_step(self, ruleset: str, cause: str) -> None:
        self._steps(ruleset, cause).inc()
