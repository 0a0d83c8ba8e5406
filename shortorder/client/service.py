"""A server: its rulesets, its games, and the way to a seat."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar
from urllib.parse import quote

from shortorder.client.games import AsyncGame, Game, game_path
from shortorder.client.seats import AsyncSeat, Seat
from shortorder.client.transports import AwaitingTransport, BlockingTransport, Transport
from shortorder.client.twins import Awaiting, Blocking, Twin
from shortorder.client.wire import Wire, given
from shortorder.errors import Refused
from shortorder.shapes import Created, Imported, Json, Listing, Ruleset, Status

G = TypeVar("G")
S = TypeVar("S")


class ServiceRoutes(Generic[G, S]):
    _transport: Callable[[], Transport]
    _game: Callable[[Wire, str, str | None], G]
    _seat: Callable[[Wire, str, Json], S]

    def __init__(
        self, base_url: str, *, api_key: str | None = None, retry_seconds: float | None = None
    ) -> None:
        """Each request is retried for up to `retry_seconds`; 0 tries it once.

        The default is five minutes, or ten seconds while the server has never been reached.
        """
        self._wire = Wire(self._transport(), base_url, api_key, retry_seconds)

    @Twin
    async def rulesets(self) -> list[Ruleset]:
        rulesets: list[Ruleset] = (await self._wire.get("/v1/rulesets"))["rulesets"]
        return rulesets

    @Twin
    async def content(self, ruleset: str) -> Json:
        """A ruleset's house pack."""
        pack: Json = await self._wire.get(_content_path(ruleset))
        return pack

    @Twin
    async def content_schema(self, ruleset: str) -> Json:
        """The JSON Schema of a ruleset's packs."""
        schema: Json = await self._wire.get(f"{_content_path(ruleset)}/schema")
        return schema

    @Twin
    async def games(
        self,
        *,
        ruleset: str | None = None,
        status: Status | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> Listing:
        """A page of listed games, newest first."""
        page: Listing = await self._wire.get(
            "/v1/games", ruleset=ruleset, status=status, cursor=cursor, limit=limit
        )
        return page

    @Twin
    async def create(
        self,
        ruleset: str,
        players: int,
        *,
        options: Mapping[str, Any] | None = None,
        bots: Sequence[str] | None = None,
        clock: Mapping[str, Any] | None = None,
        listed: bool | None = None,
        open: bool | None = None,  # noqa: A002
        seed: int | str | None = None,
        content: Mapping[str, Any] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> Created:
        body = given(
            ruleset=ruleset,
            players=players,
            options=options,
            bots=bots,
            clock=clock,
            listed=listed,
            open=open,
            seed=seed,
            content=content,
            metadata=metadata,
        )
        created: Created = await self._wire.post("/v1/games", None, body)
        return created

    @Twin
    async def import_game(self, record: Mapping[str, Any] | bytes) -> Imported:
        """From an export, or from the bytes of a file that holds one."""
        imported: Imported = await self._wire.post("/v1/imports", None, record)
        return imported

    @Twin
    async def join(
        self,
        game_id: str,
        name: str | None = None,
        invite_code: str | None = None,
        *,
        seat: int | None = None,
    ) -> S:
        body = given(name=name, invite_code=invite_code, seat=seat)
        joined = await self._wire.post(f"{game_path(game_id)}/seats", None, body)
        return self._seat(self._wire, game_id, joined)

    @Twin
    async def seat(self, game_id: str, token: str) -> S:
        """A seat that was joined earlier, perhaps by another process."""
        number = (await self._wire.get(game_path(game_id), token))["you"]
        if number is None:
            raise Refused("forbidden", "That token is not a seat's.", 403)
        return self._seat(self._wire, game_id, {"seat": number, "token": token})

    def game(self, game_id: str, host_token: str | None = None) -> G:
        """A game to watch or, with its token, to host. This sends nothing."""
        return self._game(self._wire, game_id, host_token)

    @Twin
    async def is_alive(self) -> bool:
        """Whether the server answers, asking once."""
        return await self._wire.probe("/healthz")

    @Twin
    async def is_ready(self) -> bool:
        """Whether its database answers too, asking once."""
        return await self._wire.probe("/readyz")

    @Twin
    async def metrics(self) -> str:
        """In Prometheus's text format."""
        return (await self._wire.send(self._wire.request("GET", "/metrics", None, {}))).text

    @Twin
    async def close(self) -> None:
        await self._wire.transport.close()


def _content_path(ruleset: str) -> str:
    return f"/v1/rulesets/{quote(ruleset, safe='')}/content"


class Client(ServiceRoutes[Game, Seat], Blocking):
    """A Short Order server. Threads may share one."""

    _transport = BlockingTransport
    _game = Game
    _seat = Seat

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(ServiceRoutes[AsyncGame, AsyncSeat], Awaiting):
    """`Client` for asyncio: the same methods, awaited."""

    _transport = AwaitingTransport
    _game = AsyncGame
    _seat = AsyncSeat

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
