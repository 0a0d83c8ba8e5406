"""Post every notification to the operator's URL, signed as Standard Webhooks specifies.

One server at a time holds the lease on the webhook's cursor, and delivers in order. The cursor
moves only after a 2xx, so delivery is at least once.
"""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import UTC, datetime
from secrets import token_hex

import httpx
from standardwebhooks import Webhook

from api.live import mappers
from api.live.feed import Feed
from api.live.room import Subscription
from api.live.tasks import Tasks
from db import outbox
from db.errors import Unavailable
from db.rows import NotificationRow
from db.store import Store

LEASE_MS = 5000
RENEW_SECONDS = 1.0
FIRST_RETRY_SECONDS = 0.25
MAX_RETRY_SECONDS = 60
ANSWER_SECONDS = 15
PAGE_SECONDS = 1.0
"""A page this old is read again, since some of it may have been erased."""
_PAGE = 100
_MAX_ANSWER_BYTES = 64 * 1024
_CURSOR = "webhook"

log = logging.getLogger("shortorder.webhook")


class WebhookSender:
    def __init__(self, store: Store, feed: Feed, tasks: Tasks, url: str, secret: str) -> None:
        self._store = store
        self._feed = feed
        self._tasks = tasks
        self._url = parsed = httpx.URL(url)
        # httpx logs each request's URL, secrets and all, when a host app logs at INFO.
        logging.getLogger("httpx").addFilter(lambda record: parsed not in (record.args or ()))
        self._signer = Webhook(secret.strip())
        self._owner = token_hex(8)
        self._position = 0
        self._delivery: asyncio.Task[None] | None = None
        self.backlog = 0

    def start(self) -> None:
        self._tasks.every(RENEW_SECONDS, self._renew, at_once=True)

    async def release(self) -> None:
        """Save the cursor and give up the lease, so that another server takes over at once."""
        if self._delivery:
            await self._store.write(outbox.lease, _CURSOR, self._owner, self._position, 0, 0)

    async def _renew(self) -> None:
        now, stored = self._store.now(), None
        try:
            # Stop delivering before the lease can run out.
            async with asyncio.timeout(LEASE_MS / 1000 - 2 * RENEW_SECONDS):
                stored = await self._store.write(
                    outbox.lease, _CURSOR, self._owner, self._position, now, now + LEASE_MS
                )
        except TimeoutError:
            raise Unavailable("the webhook's lease could not be renewed") from None
        finally:
            if stored is None and self._delivery:
                self._delivery.cancel()
        if stored is not None and (self._delivery is None or self._delivery.done()):
            self._position = stored
            self._delivery = self._tasks.start(self._deliver())
        self.backlog = await self._store.read(outbox.backlog, _CURSOR)

    async def _deliver(self) -> None:
        news, pause = Subscription(), FIRST_RETRY_SECONDS
        async with httpx.AsyncClient(timeout=None) as client:
            # After an outage, the next renewal starts this again.
            with self._feed.waking(news, None), suppress(Unavailable):
                while True:
                    news.clear()
                    last = await self._store.read(outbox.last_position)
                    page = await self._store.read(outbox.page, None, self._position, _PAGE)
                    stale_at = time.monotonic() + PAGE_SECONDS
                    if not page:
                        # Any that remain were erased or pruned, and are no backlog.
                        self._position = max(self._position, last)
                        await news.wait()
                    for position, row in page:
                        if failure := await self._post(client, position, row):
                            log.warning("the webhook failed, and will be retried: %s", failure)
                            await asyncio.sleep(pause)
                            pause = min(2 * pause, MAX_RETRY_SECONDS)
                            break
                        self._position, pause = position, FIRST_RETRY_SECONDS
                        if time.monotonic() >= stale_at:
                            break

    async def _post(
        self, client: httpx.AsyncClient, position: int, row: NotificationRow
    ) -> str | None:
        """Return why the delivery failed, without the URL, which may hold a secret."""
        notification, now = mappers.notification_from(position, row), datetime.now(UTC)
        body = mappers.to_json(notification)
        headers = {
            "content-type": "application/json",
            "webhook-id": notification.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(notification.id, now, body),
        }
        try:
            async with (
                asyncio.timeout(ANSWER_SECONDS),
                client.stream("POST", self._url, content=body, headers=headers) as answer,
            ):
                # Read the body so that the connection can be used again, unless it is huge.
                async for _ in answer.aiter_raw():
                    if answer.num_bytes_downloaded > _MAX_ANSWER_BYTES:
                        break
        except (httpx.HTTPError, TimeoutError) as error:
            return type(error).__name__
        return None if answer.is_success else f"status {answer.status_code}"
