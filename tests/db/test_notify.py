import asyncio
from functools import partial
from types import SimpleNamespace

import asyncpg
import pytest

from db.backends.notify import CHANNEL, Notifier
from tests.db.rows import append, create, with_stores
from tests.support.server import PATIENCE_SECONDS


async def write_until_heard(store, heard):
    """A step written before the other server listens is not announced to it."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        version = (await store.read(_last_version)) + 1
        while heard.empty():
            await store.writer.append(append("a", version))
            version += 1
            await asyncio.sleep(0.02)
    return heard.get_nowait()


def _last_version(connection):
    return connection.exec_driver_sql("SELECT max(version) FROM steps").scalar()


def test_a_server_hears_of_another_s_steps_and_again_after_its_connection_is_cut(postgres):
    database = postgres.new_database()

    async def scenario(writer, listener):
        own, heard = [], asyncio.Queue()
        writer.database.listen(lambda *news: own.append(news))
        listener.database.listen(lambda *news: heard.put_nowait(news))
        await create(writer, "a")
        assert (await write_until_heard(writer, heard))[0] == "a"
        assert postgres.cut_listeners(database) == 2
        cut_at = await writer.read(_last_version)
        while (await write_until_heard(writer, heard))[1] <= cut_at:
            pass
        assert own == []

    with_stores(database, scenario, count=2)


class QuietConnection:
    """A connection that is also its own connector."""

    pooled = False

    def __init__(self):
        self.payloads = []
        self.listening = asyncio.Event()

    async def connect(self):
        return self

    async def fetchval(self, *_, **__):
        return 1

    async def add_listener(self, *_):
        self.listening.set()

    async def execute(self, _statement, *arguments, **_):
        self.payloads += arguments[1:]

    def terminate(self):
        self.listening.clear()


def with_notifier(scenario):
    async def run():
        connection = QuietConnection()
        notifier = Notifier(connection)
        notifier.listen(lambda *_: None)
        async with asyncio.timeout(PATIENCE_SECONDS):
            await connection.listening.wait()
            await asyncio.sleep(0)
            await scenario(notifier, connection)
            await notifier.stop()
        return connection

    return asyncio.run(run())


def test_news_of_many_games_is_split_into_notices_that_postgres_takes():
    news = [(f"{number:026}", 2**31 - 1) for number in range(1000)]

    async def scenario(notifier, connection):
        for game_id, version in news:
            notifier.announce(game_id, version)
        for _ in range(10):
            await asyncio.sleep(0)

    payloads = with_notifier(scenario).payloads
    assert " ".join(payloads).split() == [f"{game_id}:{version}" for game_id, version in news]
    assert max(map(len, payloads)) < 8000


@pytest.mark.parametrize("turns_of_the_loop", range(4))
def test_it_stops_however_closely_the_stop_follows_news(turns_of_the_loop):
    async def scenario(notifier, _connection):
        notifier.announce("a", 2)
        for _ in range(turns_of_the_loop):
            await asyncio.sleep(0)

    assert not with_notifier(scenario).listening.is_set()


def test_a_notice_that_came_just_before_its_connection_ended_is_still_heard(postgres):
    database = postgres.new_database()

    async def scenario():
        listening, sending = await asyncpg.connect(database), await asyncpg.connect(database)
        heard = []

        def wake(game_id, _version):
            heard.append(game_id)
            listening.terminate()

        connector = SimpleNamespace(connect=partial(asyncio.sleep, 0, listening), pooled=False)
        notifier = Notifier(connector)
        notifier.listen(wake)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not heard:
                await sending.execute(f"NOTIFY {CHANNEL}, 'a:1'; NOTIFY {CHANNEL}, 'b:1'")
                await asyncio.sleep(0.02)
        await notifier.stop()
        await sending.close()
        return heard[:2]

    assert asyncio.run(scenario()) == ["a", "b"]
