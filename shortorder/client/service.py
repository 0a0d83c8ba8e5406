"""`Client` and `AsyncClient`: list rulesets, and create, find and join games."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar
from urllib.parse import quote

from shortorder.client._http import Http, without_none
from shortorder.client._sync import Async, Sync, SyncOrAsync
from shortorder.client.games import AsyncGame, Game, game_path
from shortorder.client.seats import AsyncSeat, Seat
from shortorder.client.transports import AsyncTransport, SyncTransport, Transport
from shortorder.errors import Refused
from shortorder.shapes import Created, Imported, Json, Listing, Ruleset, Status

G = TypeVar("G")
S = TypeVar("S")


class ServiceRoutes(Generic[G, S]):
    _transport: Callable[[], Transport]
    _game: Callable[[Http, str, str | None], G]
    _seat: Callable[[Http, str, Json], S]

    def __init__(
        self, base_url: str, *, api_key: str | None = None, retry_seconds: float | None = None
    ) -> None:
        """Each request is retried for up to `retry_seconds`; 0 tries it once.

        The default is five minutes, or ten seconds while the server has never been reached.
        """
        self._http = Http(self._transport(), base_url, api_key, retry_seconds)

    @SyncOrAsync
    async def rulesets(self) -> list[Ruleset]:
        rulesets: list[Ruleset] = (await self._http.get("/v1/rulesets"))["rulesets"]
        return rulesets

    @SyncOrAsync
    async def content(self, ruleset: str) -> Json:
        """Get a ruleset's house pack."""
        pack: Json = await self._http.get(_content_path(ruleset))
        return pack

    @SyncOrAsync
    async def content_schema(self, ruleset: str) -> Json:
        """Get the JSON Schema of a ruleset's packs."""
        schema: Json = await self._http.get(f"{_content_path(ruleset)}/schema")
        return schema

    @SyncOrAsync
    async def games(
        self,
        *,
        ruleset: str | None = None,
        status: Status | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> Listing:
        """Get a page of listed games, newest first."""
        page: Listing = await self._http.get(
            "/v1/games", ruleset=ruleset, status=status, cursor=cursor, limit=limit
        )
        return page

    @SyncOrAsync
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
        body = without_none(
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
        created: Created = await self._http.post("/v1/games", None, body)
        return created

    @SyncOrAsync
    async def import_game(self, record: Mapping[str, Any] | bytes) -> Imported:
        """Import an export, given as a mapping or as the bytes of its file."""
        imported: Imported = await self._http.post("/v1/imports", None, record)
        return imported

    @SyncOrAsync
    async def join(
        self,
        game_id: str,
        name: str | None = None,
        invite_code: str | None = None,
        *,
        seat: int | None = None,
    ) -> S:
        body = without_none(name=name, invite_code=invite_code, seat=seat)
        joined = await self._http.post(f"{game_path(game_id)}/seats", None, body)
        return self._seat(self._http, game_id, joined)

    @SyncOrAsync
    async def seat(self, game_id: str, token: str) -> S:
        """Resume a seat that was joined earlier, perhaps by another process."""
        number = (await self._http.get(game_path(game_id), token))["you"]
        if number is None:
            raise Refused("forbidden", "That token is not a seat's.", 403)
        return self._seat(self._http, game_id, {"seat": number, "token": token})

    def game(self, game_id: str, host_token: str | None = None) -> G:
        """Return a game to watch or, with its token, to host. This sends nothing."""
        return self._game(self._http, game_id, host_token)

    @SyncOrAsync
    async def is_alive(self) -> bool:
        """Check that the server answers, with no retry."""
        return await self._http.probe("/healthz")

    @SyncOrAsync
    async def is_ready(self) -> bool:
        """Check that the server and its database answer, with no retry."""
        return await self._http.probe("/readyz")

    @SyncOrAsync
    async def metrics(self) -> str:
        """Get the server's metrics, in Prometheus's text format."""
        return (await self._http.send(self._http.request("GET", "/metrics", None, {}))).text

    @SyncOrAsync
    async def close(self) -> None:
        await self._http.transport.close()


def _content_path(ruleset: str) -> str:
    return f"/v1/rulesets/{quote(ruleset, safe='')}/content"


class Client(ServiceRoutes[Game, Seat], Sync):
    """A Short Order server. Threads may share one."""

    _transport = SyncTransport
    _game = Game
    _seat = Seat

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(ServiceRoutes[AsyncGame, AsyncSeat], Async):
    """`Client` for asyncio: the same methods, awaited."""

    _transport = AsyncTransport
    _game = AsyncGame
    _seat = AsyncSeat

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
