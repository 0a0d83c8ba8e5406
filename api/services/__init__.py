"""The use cases. Each takes a caller and typed arguments, and decides who may do what.

Nothing here knows a web framework, so the same checks hold for every transport.
"""

import time
from collections.abc import Callable

from api.live.engine import Engine
from api.live.subscriptions import Subscriptions
from api.live.tasks import Tasks
from api.services.games import GameService
from api.services.limits import Limits
from api.services.play import PlayService
from api.services.records import RecordService
from api.services.rematch import RematchService
from api.services.seats import SeatService
from api.settings import ServerSettings
from db.admin.migrate import upgrade
from db.backends import connect
from db.errors import Unavailable
from db.store import Store

_CLOCK_SYNC_SECONDS = 60


class Services:
    """The services of one process, wired to one database."""

    def __init__(
        self, settings: ServerSettings, wall_clock: Callable[[], float] = time.time
    ) -> None:
        self.store = store = Store(connect(settings.database), wall_clock)
        self.tasks = Tasks()
        self.engine = engine = Engine(store, self.tasks, settings.cache_size)
        self.subscriptions = Subscriptions(engine, self.tasks)
        self.limits = limits = Limits(settings.rate_limit, store.now)
        engine.after_commit.append(limits.track_bot_game)

        self.games = GameService(engine, limits, settings)
        self.seats = SeatService(engine, limits)
        self.play = PlayService(engine, limits, self.subscriptions)
        self.records = RecordService(engine, self.games)
        self.rematch = RematchService(engine, limits)
        self._started = False

    async def start(self) -> None:
        await self.store.database.migrate(upgrade)
        await self.store.open()
        self.engine.timers.start()
        self.subscriptions.start()
        self.tasks.every(_CLOCK_SYNC_SECONDS, self.store.sync_clock)
        self._started = True

    async def stop(self) -> None:
        self.subscriptions.close()
        await self.tasks.stop()
        await self.store.close()

    def require_started(self) -> None:
        """Refuse to serve without `start`: there would be no token secret, and no timers."""
        if not self._started:
            raise Unavailable("the app's lifespan has not run; a parent app must run it")
