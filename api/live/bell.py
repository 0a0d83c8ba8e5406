"""How a stream or a long poll hears that its game has changed."""

import asyncio


class Bell:
    """An `asyncio.Event` for one waiter, which is lighter. Every move rings one for each seat."""

    __slots__ = ("_loop", "_rung")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._rung: asyncio.Future[None] = self._loop.create_future()

    def ring(self) -> None:
        if not self._rung.done():
            self._rung.set_result(None)

    def reset(self) -> None:
        if self._rung.done():
            self._rung = self._loop.create_future()

    def rung(self) -> asyncio.Future[None]:
        """Done once it has been rung since the last `reset`."""
        return self._rung
