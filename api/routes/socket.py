"""A WebSocket that carries a game's stream and its actions. Both go through `services.play`."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError

from api.deps import Caller, GameId, get_caller, get_services
from api.errors import TooLarge
from api.outlet import OUTLET, Outlet, QueuedOutlet
from api.problems import problem_for
from api.routes.stream import After, WantsActions, WantsPatches, WantsPresence
from api.schemas.socket import ActionKey, AnswerMessage, ProblemMessage, TokenMessage
from api.schemas.stream import Frame, StreamOptions
from api.services import Services
from domain.errors import Invalid, Problem
from domain.validation import parse_json, read

MAX_MESSAGE_BYTES = 16 * 1024
FIRST_MESSAGE_SECONDS = 10

_GONE = (WebSocketDisconnect, ConnectionError)
_encode = msgspec.json.Encoder().encode

router = APIRouter(prefix="/v1")


@router.websocket("/games/{id}/socket")
async def open_socket(
    websocket: WebSocket,
    id: GameId,
    after: After = None,
    presence: WantsPresence = False,
    patches: WantsPatches = False,
    legal_actions: WantsActions = True,
) -> None:
    if await _accept(websocket):
        options = StreamOptions(presence, patches, legal_actions)
        await GameSocket(websocket, id).serve(after, options)


async def refuse_query(websocket: WebSocket, error: WebSocketRequestValidationError) -> None:
    """Report a bad query in a message, since a browser cannot read a refused handshake."""
    if await _accept(websocket):
        await GameSocket(websocket, "").fail(RequestValidationError(error.errors()))


async def _accept(websocket: WebSocket) -> bool:
    """Apply the CORS origins, which browsers do not enforce for a socket."""
    origin, allowed = websocket.headers.get("origin"), websocket.app.state.origins
    if origin is None or "*" in allowed or origin in allowed or _is_own(websocket, origin):
        await websocket.accept()
        return True
    await websocket.close(status.WS_1008_POLICY_VIOLATION)
    return False


def _is_own(websocket: WebSocket, origin: str) -> bool:
    with suppress(ValueError):
        return urlsplit(origin).netloc == websocket.headers.get("host")
    return False


class GameSocket:
    """Takes one action at a time, in order. A client that sends faster is held back by TCP."""

    def __init__(self, websocket: WebSocket, game_id: str) -> None:
        self._websocket = websocket
        self._game_id = game_id
        self._metrics = websocket.app.state.metrics
        self._outlet: Outlet = websocket.scope.get(OUTLET) or QueuedOutlet(self._send_text)
        self._acting = asyncio.Lock()
        self._answers: list[bytes] = []

    async def serve(self, after: str | None, options: StreamOptions) -> None:
        try:
            services, caller = await get_services(self._websocket), await self._read_caller()
            finished = await self._follow(services, caller, after, options)
            code = status.WS_1000_NORMAL_CLOSURE if finished else status.WS_1001_GOING_AWAY
            await self._close(code)
        except _GONE:
            pass
        except Exception as error:
            await self.fail(error)

    async def fail(self, error: Exception) -> None:
        """Say what is wrong, and close."""
        with suppress(*_GONE):
            message = await self._send_problem(None, error)
            if isinstance(error, TooLarge):
                await self._close(status.WS_1009_MESSAGE_TOO_BIG)
            elif message.retry_after:
                await self._close(status.WS_1013_TRY_AGAIN_LATER)
            else:
                await self._close(status.WS_1008_POLICY_VIOLATION)

    async def _read_caller(self) -> Caller:
        try:
            async with asyncio.timeout(FIRST_MESSAGE_SECONDS):
                first = await self._receive()
        except TimeoutError:
            late = Problem("token", f"must be sent within {FIRST_MESSAGE_SECONDS} seconds")
            raise Invalid(late) from None
        token = read(parse_json(first), TokenMessage).token
        caller = await get_caller(self._websocket)
        return caller if token is None else replace(caller, token=token.strip(), token_in_url=False)

    async def _follow(
        self, services: Services, caller: Caller, after: str | None, options: StreamOptions
    ) -> bool:
        """Send frames and take actions until either stops. Return whether the game is over."""

        async def take_actions() -> None:
            try:
                while True:
                    message = await self._receive()
                    async with self._acting:
                        await self._act(services, caller, message)
            except TooLarge as error:
                await self.fail(error)
            except _GONE:
                pass

        opening = await services.play.stream(
            self._game_id, after, None, options, caller, disconnect=take_actions
        )
        if opening is None:
            return True
        with opening as stream:
            try:
                await stream.follow(self._outlet, self._as_messages)
            finally:
                # Leaving cancels `take_actions`, so let it answer the action that it has begun.
                await self._acting.acquire()
        return stream.finished

    async def _act(self, services: Services, caller: Caller, message: bytes) -> None:
        key = None
        try:
            fields = parse_json(message)
            if isinstance(fields, dict) and isinstance(fields.get("key"), str):
                key = fields["key"]
            key = caller.idempotency_key = read(fields, ActionKey).key

            async def body() -> object:
                assert isinstance(fields, dict)
                return {name: value for name, value in fields.items() if name != "key"}

            acted = await services.play.act(self._game_id, body, caller, minimal=True)
        except Exception as error:
            await self._send_problem(key, error)
            # A refusal may not have waited for anything, so give other games a turn.
            await asyncio.sleep(0)
        else:
            self._metrics.actions.inc(not acted.replayed)
            self._answers.append(_encode(AnswerMessage(key, acted.value)))
            # The step's frames may be sent in this turn of the loop, and take the answer with them.
            await asyncio.sleep(0)
            if self._answers:
                await self._send()

    async def _receive(self) -> bytes:
        message = await self._websocket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data: bytes = message.get("bytes") or (message.get("text") or "").encode()
        if len(data) > MAX_MESSAGE_BYTES:
            raise TooLarge(MAX_MESSAGE_BYTES)
        return data

    def _as_messages(self, frames: list[Frame]) -> list[bytes]:
        """Put any answer that is waiting before the frames, so that they share a write."""
        messages, self._answers = self._answers, []
        for event, _, data in frames:
            messages.append(b'{"event":"%b","data":%b}' % (event, data))
        return messages

    async def _send_problem(self, key: str | None, error: Exception) -> ProblemMessage:
        answer = problem_for(error)
        self._metrics.refusals.labels(answer.problem.code).inc()
        retry_after = answer.headers.get("retry-after")
        message = ProblemMessage(key, answer.problem, int(retry_after) if retry_after else None)
        await self._send(_encode(message))
        return message

    async def _send(self, *messages: bytes) -> None:
        answers, self._answers = self._answers, []
        if not self._outlet.write([*answers, *messages]):
            await self._outlet.drain()

    async def _send_text(self, message: bytes) -> None:
        try:
            await self._websocket.send_text(message.decode())
        except RuntimeError:
            # Starlette and uvicorn both raise this once either side has closed.
            raise WebSocketDisconnect from None

    async def _close(self, code: int) -> None:
        with suppress(RuntimeError):
            await self._websocket.close(code)
