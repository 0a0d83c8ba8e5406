"""The parts of a running server, wired together."""

import time
from collections.abc import Callable

from api.limits import Limits
from api.live.audience import Audience
from api.live.hall import Hall
from api.metrics import Metrics
from api.settings import ServerSettings
from api.uploads import Uploads
from db.store import Store, connect

_SET_CLOCK_SECONDS = 60


class Service:
    def __init__(
        self, settings: ServerSettings, wall_clock: Callable[[], float] = time.time
    ) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.limits = Limits(settings.rate_limit)
        self.uploads = Uploads()
        self.store = Store(connect(settings.database), self.metrics.commit_time.observe, wall_clock)
        self.hall = Hall(self.store, self.metrics, settings.cache_size)
        self.audience = Audience(self.hall)
        self.metrics.streams.set_function(self.audience.__len__)
        self.metrics.cached_games.set_function(self.hall.rooms.__len__)

    async def start(self) -> None:
        await self.store.open()
        self.hall.timers.start()
        self.audience.start()
        self.hall.chores.every(_SET_CLOCK_SECONDS, self.store.set_clock)

    async def stop(self) -> None:
        self.audience.dismiss()
        await self.hall.chores.stop()
        await self.store.close()
