"""Requests that outlast dropped connections, overload and restarts."""

import json
import time
from collections.abc import Collection, Mapping
from random import SystemRandom
from typing import Any
from uuid import uuid4

import httpx

from shortorder.client.transports import Transport
from shortorder.errors import Refused, Unreachable

_TIMEOUT_SECONDS = 30
_IMPORT_TIMEOUT_SECONDS = 600
"""The server checks every step of an import before it answers."""
_RETRY_SECONDS = 300
_FIRST_CONTACT_SECONDS = 10
"""A server that has never been reached is more likely a wrong address than an outage."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0
_PASSING = {429: "rate_limited", 502: "unavailable", 503: "unavailable", 504: "unavailable"}

# Not the global generator, whose sequence belongs to the user.
_jitter = SystemRandom().uniform
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Backoff:
    """Ever longer pauses between the tries at one thing."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._pause = _FIRST_PAUSE
        self._first_failure: float | None = None

    async def pause(self, patience: float, at_least: float = 0) -> bool:
        """False, at once, if the next try would come after patience has run out."""
        now = time.monotonic()
        if self._first_failure is None:
            self._first_failure = now
        seconds = at_least + _jitter(self._pause / 2, self._pause)
        if now + seconds > self._first_failure + patience:
            return False
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        await self._transport.sleep(seconds)
        return True


class Wire:
    def __init__(
        self, transport: Transport, base_url: str, api_key: str | None, retry_seconds: float | None
    ) -> None:
        if not base_url.lower().startswith(("http://", "https://")):
            raise ValueError(f"a server's address starts with http:// or https://: {base_url!r}")
        self.transport = transport
        self._retry_seconds = retry_seconds
        self._base_url = base_url.rstrip("/")
        self._headers = {"X-API-Key": api_key} if api_key else {}
        self._is_there = False

    @property
    def patience(self) -> float:
        if self._retry_seconds is not None:
            return self._retry_seconds
        return _RETRY_SECONDS if self._is_there else _FIRST_CONTACT_SECONDS

    async def get(self, path: str, token: str | None = None, **query: Any) -> Any:
        return _json(await self.send(self.request("GET", path, token, query)))

    async def post(self, path: str, token: str | None, body: Mapping[str, Any] | bytes) -> Any:
        # Built once, so that every try has the same key and the same bytes.
        content = body if isinstance(body, bytes) else _encode(dict(body)).encode()
        headers = {"Idempotency-Key": str(uuid4()), "Content-Type": "application/json"}
        return _json(await self.send(self.request("POST", path, token, {}, headers, content)))

    async def delete(self, path: str, token: str | None, done: Collection[str]) -> None:
        """A DELETE has no key. `done` has the refusals that a repeat of it would meet."""
        await self.send(self.request("DELETE", path, token, {}), done=done)

    async def probe(self, path: str) -> bool:
        try:
            response = await self.transport.send(self.request("GET", path, None, {}), stream=False)
        except httpx.TransportError:
            return False
        return response.is_success

    def request(
        self,
        method: str,
        path: str,
        token: str | None,
        query: Mapping[str, Any],
        headers: Mapping[str, str] | None = None,
        content: bytes | None = None,
    ) -> httpx.Request:
        bearer = {"Authorization": f"Bearer {token}"} if token is not None else {}
        held = _IMPORT_TIMEOUT_SECONDS if path == "/v1/imports" else query.get("wait") or 0
        timeout = httpx.Timeout(_TIMEOUT_SECONDS, read=_TIMEOUT_SECONDS + held)
        return httpx.Request(
            method,
            self._base_url + path,
            params=given(**query),
            headers={"Accept-Encoding": "gzip", **self._headers, **bearer, **(headers or {})},
            content=content,
            extensions={"timeout": timeout.as_dict()},
        )

    async def send(
        self, request: httpx.Request, *, stream: bool = False, done: Collection[str] = ()
    ) -> httpx.Response:
        backoff, in_doubt = Backoff(self.transport), False
        while True:
            asked_pause = 0.0
            try:
                response = await self.transport.send(request, stream)
                self._is_there = True
                if response.is_success:
                    return response
                failure: Exception = await self._refusal(response)
            except httpx.LocalProtocolError:
                # No retry can mend this, and httpx's own message would print the secret.
                raise ValueError("a token or API key holds a line break or stray space") from None
            except httpx.TransportError as error:
                failure = self.unreachable(error)
                if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                    in_doubt = self._is_there = True
            if isinstance(failure, Refused):
                if in_doubt and failure.code in done:
                    return response
                if failure.status not in _PASSING:
                    raise failure
                in_doubt |= failure.status != httpx.codes.TOO_MANY_REQUESTS
                asked_pause = _retry_after(response)
            if not await backoff.pause(self.patience, asked_pause):
                raise failure

    def unreachable(self, cause: object) -> Unreachable:
        return Unreachable(f"no answer from {self._base_url}: {str(cause) or repr(cause)}")

    async def _refusal(self, response: httpx.Response) -> Refused:
        try:
            body = b"".join([chunk async for chunk in self.transport.chunks(response)])
        finally:
            await self.transport.release(response)
        status = response.status_code
        try:
            problem = json.loads(body)
            return Refused(problem["code"], problem["detail"], status, problem.get("errors") or ())
        except (ValueError, LookupError, TypeError):
            return _foreign(response)


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        raise _foreign(response) from None


def _foreign(response: httpx.Response) -> Refused:
    """For the answer of a proxy, or of something that is not Short Order at all."""
    status, url = response.status_code, response.url.copy_with(query=None)
    detail = f"{url} answered {status} {response.reason_phrase}, but not as Short Order does"
    return Refused(_PASSING.get(status, "unexpected_answer"), detail, status)


def _retry_after(response: httpx.Response) -> float:
    seconds = response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else 0
