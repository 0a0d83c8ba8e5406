"""One game on a server, as a spectator or its host deals with it."""

from collections.abc import AsyncGenerator, Generator, Sequence
from typing import Literal
from urllib.parse import quote

from shortorder.client.stream import frames
from shortorder.client.twins import Awaiting, Blocking, Twin, drain
from shortorder.client.wire import Wire, given
from shortorder.shapes import Created, Frame, Joined, Json, Snapshot, Steps


def game_path(game_id: str) -> str:
    return f"/v1/games/{quote(game_id, safe='')}"


class GameRoutes:
    def __init__(self, wire: Wire, game_id: str, token: str | None) -> None:
        self.game_id = game_id
        self.token = token
        self._wire = wire
        self._path = game_path(game_id)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.game_id}>"

    @Twin
    async def snapshot(self, *, version: int | None = None) -> Snapshot:
        """The game now, or as it stood at a past version."""
        game: Snapshot = await self._wire.get(self._path, self.token, version=version)
        return game

    @Twin
    async def wait(
        self,
        *,
        after: int | None = None,
        until: Literal["turn", "finished"] | None = None,
        seconds: float = 25,
    ) -> Snapshot:
        """The game once its version passes `after` or `until` holds, or else after `seconds`."""
        query = {"after": after, "until": until, "wait": seconds}
        game: Snapshot = await self._wire.get(self._path, self.token, **query)
        return game

    @Twin
    async def steps(self, *, after: int = 0, limit: int | None = None) -> Steps:
        path = f"{self._path}/steps"
        page: Steps = await self._wire.get(path, self.token, after=after, limit=limit)
        return page

    @Twin
    async def content(self) -> Json:
        pack: Json = await self._wire.get(f"{self._path}/content", self.token)
        return pack

    @Twin
    async def export(self) -> Json:
        """The whole record of a finished game."""
        record: Json = await self._wire.get(f"{self._path}/export", self.token)
        return record

    @Twin
    async def fork(self, version: int, *, bots: Sequence[str] | None = None) -> Created:
        """A new lobby, whose play resumes from a version of this finished game."""
        body = given(version=version, bots=bots)
        created: Created = await self._wire.post(f"{self._path}/forks", None, body)
        return created

    def _frames(self, after: int | None) -> AsyncGenerator[Frame, None]:
        return frames(self._wire, f"{self._path}/stream", self.token, after)

    async def _free(self, seat: int) -> None:
        done = ("invalid_token", "seat_empty")
        await self._wire.delete(f"{self._path}/seats/{seat}", self.token, done)


class BlockingStream(GameRoutes, Blocking):
    def stream(self, *, after: int | None = None) -> Generator[Frame, None, None]:
        """Every step after a version (by default, from now on) and snapshots, to the game's end."""
        return drain(self._frames(after))


class AwaitingStream(GameRoutes, Awaiting):
    def stream(self, *, after: int | None = None) -> AsyncGenerator[Frame, None]:
        """Every step after a version (by default, from now on) and snapshots, to the game's end."""
        return self._frames(after)


class HostRoutes(GameRoutes):
    """These need the host's token."""

    @Twin
    async def add_bot(self, bot: str = "standard", *, seat: int | None = None) -> Snapshot:
        body = given(bot=bot, seat=seat)
        joined: Joined = await self._wire.post(f"{self._path}/seats", self.token, body)
        return joined["game"]

    @Twin
    async def free_seat(self, seat: int) -> None:
        """Empty a seat in the lobby, or give one in a co-operative game to a bot."""
        await self._free(seat)

    @Twin
    async def new_tokens(self, seat: int, *, name: str | None = None) -> Joined:
        """In a co-operative game: for a lost device, or to take a seat back from a bot."""
        path = f"{self._path}/seats/{seat}/tokens"
        joined: Joined = await self._wire.post(path, self.token, given(name=name))
        return joined

    @Twin
    async def abort(self) -> None:
        await self._wire.delete(self._path, self.token, done=("game_over",))


class Game(HostRoutes, BlockingStream):
    """From `Client.game`."""


class AsyncGame(HostRoutes, AwaitingStream):
    """From `AsyncClient.game`."""
