"""A resident bot: one player who stays online and plays all of their games at once.

It stores nothing. At the start, and after a long outage, the server's list says where it plays.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from inspect import isawaitable
from random import Random
from typing import TYPE_CHECKING

from shortorder.client.seats import AsyncSeat
from shortorder.errors import Refused, Unreachable
from shortorder.shapes import Action, Notification, Snapshot, View

if TYPE_CHECKING:
    from shortorder.client.service import AsyncClient

Choose = Callable[[View, list[Action], Random], Action | Awaitable[Action]]
Bots = Choose | Mapping[str, Choose]
"""One bot for every ruleset, or a bot for each ruleset that it plays."""

CONCURRENCY = 32
MAX_GAMES = 200
"""With this many unfinished games it declines invitations, since anybody can send them."""
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.1, 30.0
_RECONNECT_SECONDS = 1.0

log = logging.getLogger("shortorder.bot")


class Resident:
    def __init__(
        self,
        client: "AsyncClient",
        bots: Bots,
        concurrency: int,
        seed: int | str | None,
        paced: bool,
        on_finish: Callable[[Notification], object] | None,
    ) -> None:
        self._client = client
        self._bots = bots
        self._seed = seed
        self._paced = paced
        self._on_finish = on_finish
        self._threads = ThreadPoolExecutor(concurrency, "bot")
        self._thinking = asyncio.Semaphore(concurrency)
        self._player_id = ""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._unread: set[str] = set()
        """The games that may have changed since their task last looked."""
        self._seated: set[str] = set()

    async def run(self) -> None:
        player = await self._client.player()
        self._player_id = player["id"]
        log.info("Online as %s (%s).", player["name"], player["id"])
        try:
            while True:
                try:
                    await self._follow()
                except (Refused, Unreachable) as error:
                    if isinstance(error, Refused) and error.code == "invalid_token":
                        raise
                    log.warning("Reconnecting: %s", error)
                    await asyncio.sleep(_RECONNECT_SECONDS)
        finally:
            for task in self._tasks.values():
                task.cancel()
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)
            self._threads.shutdown(wait=False, cancel_futures=True)

    async def _follow(self) -> None:
        # Take the cursor before the lists, so that no game falls between the two.
        after = (await self._client.notifications(after="latest"))["next_cursor"]
        await self._wake_unfinished_games()
        async with aclosing(self._client.follow_notifications(after=after)) as notifications:
            async for news in notifications:
                if news["type"] != "game_finished":
                    self._wake(news["game_id"])
                    continue
                self._seated.discard(news["game_id"])
                if self._on_finish:
                    self._on_finish(news)

    async def _wake_unfinished_games(self) -> None:
        self._seated.clear()
        for status in ("playing", "lobby"):
            cursor = None
            while True:
                page = await self._client.games(player="me", status=status, cursor=cursor)
                for game in page["games"]:
                    self._wake(game["id"])
                if not (cursor := page["next_cursor"]):
                    break

    def _wake(self, game_id: str) -> None:
        self._unread.add(game_id)
        if game_id not in self._tasks:
            self._tasks[game_id] = asyncio.create_task(self._attend(game_id))

    async def _attend(self, game_id: str) -> None:
        """Play one game, and retry whatever fails in it."""
        pause, version = _FIRST_RETRY_SECONDS, 0
        while game_id in self._unread:
            self._unread.remove(game_id)
            try:
                game = await self._client.game(game_id).snapshot()
                if game["version"] != version:
                    pause, version = _FIRST_RETRY_SECONDS, game["version"]
                await self._play(game)
            except Exception as error:
                if isinstance(error, Refused) and error.code == "not_found":
                    self._seated.discard(game_id)
                    break
                # The text of the server's errors says it all. A bot's needs its traceback.
                is_bug = not isinstance(error, Refused | Unreachable)
                log.warning(
                    "Game %s will be retried in %g s: %s", game_id, pause, error, exc_info=is_bug
                )
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
                self._unread.add(game_id)
        del self._tasks[game_id]

    async def _play(self, game: Snapshot) -> None:
        """Answer any invitation, and play to the end. A lobby is left until `game_started`."""
        game_id, bots = game["id"], self._bots
        bot = bots.get(game["ruleset"]) if isinstance(bots, Mapping) else bots
        if game["result"] or game["you"] is None:
            self._seated.discard(game_id)
            if not game["result"] and any(x["player"] == self._player_id for x in game["reserved"]):
                await self._answer_invitation(game_id, can_play=bot is not None)
        elif bot:
            self._seated.add(game_id)
            if game["status"] == "playing":
                await self._play_seat(await self._client.seat(game_id), bot)

    async def _answer_invitation(self, game_id: str, can_play: bool) -> None:
        if can_play and len(self._seated) < MAX_GAMES:
            self._seated.add(game_id)
            await self._client.join(game_id)
        else:
            log.info("Declining game %s.", game_id)
            await self._client.decline(game_id)

    async def _play_seat(self, seat: AsyncSeat, bot: Choose) -> None:
        async def choose(view: View, legal_actions: list[Action], rng: Random) -> Action:
            # In a thread, so that the other games go on while this one thinks.
            async with self._thinking:
                action = await asyncio.get_running_loop().run_in_executor(
                    self._threads, _call, bot, view, legal_actions, rng
                )
                return await action if isawaitable(action) else action

        log.info("Playing seat %d of game %s.", seat.seat, seat.game_id)
        await seat.play(choose, rng=Random(self._seed), paced=self._paced, take_back=True)


def _call(
    bot: Choose, view: View, legal_actions: list[Action], rng: Random
) -> Action | Awaitable[Action]:
    try:
        return bot(view, legal_actions, rng)
    except (StopIteration, SystemExit) as error:
        # The one would hang its future, and the other would end every game.
        raise RuntimeError(f"the bot raised {error!r}") from error
