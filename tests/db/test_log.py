import asyncio

import pytest
from sqlalchemy import text

from db import commands, queries
from db.rows import Check, NotificationRow, Postponement
from db.schema import steps
from tests.db.rows import append, create, head, step, with_stores
from tests.faults.notifications import read_notes


def test_a_game_is_created_once_and_a_pack_is_stored_once(database):
    async def scenario(store):
        assert [await create(store, name) for name in "aab"] == [True, False, True]
        assert await store.read(lambda c: c.scalar(text("SELECT count(*) FROM packs"))) == 1

    with_stores(database, scenario)


def test_a_step_comes_back_as_it_went_in(database):
    async def scenario(store):
        await create(store, "a")
        written = append("a", 2, events='["καλή όρεξη 🥙"]', key=b"\0key")
        assert await store.writer.append(written)
        assert await store.read(queries.steps_between, "a", 1, 2) == [written.step]
        assert await store.read(queries.step_by_key, "a", b"\0key") == written.step

    with_stores(database, scenario)


def test_of_two_writers_one_wins_each_version_and_only_its_head_is_kept(database):
    async def scenario(first, second):
        await create(first, "a")
        for version in range(2, 12):
            won = await asyncio.gather(
                first.writer.append(append("a", version, head("first"), events="first")),
                second.writer.append(append("a", version, head("second"), events="second")),
            )
            assert sorted(won) == [False, True]
            [kept] = await first.read(queries.steps_between, "a", version - 1, version)
            state = await first.read(queries.log_state, "a", 0)
            assert kept.events == state.head.status == ("first" if won[0] else "second")

    with_stores(database, scenario, count=2)


def test_a_key_goes_into_each_game_s_log_once(database):
    async def scenario(store):
        await create(store, "a"), await create(store, "b")
        assert await store.writer.append(append("a", 2, key=b"key"))
        assert not await store.writer.append(append("a", 3, head("finished"), key=b"key"))
        assert await store.writer.append(append("b", 2, key=b"key"))
        assert await store.read(queries.log_state, "a", 2) == (2, 0, 0, None, head())

    with_stores(database, scenario)


def test_due_games_come_longest_overdue_first_unless_postponed(database):
    async def scenario(store):
        for name, due in {"late": 20, "later": 10, "not yet": 99, "idle": None}.items():
            await create(store, name, due)
        assert await store.read(queries.due, 50, 10) == ["later", "late"]
        await store.write(commands.postpone, "later", 60)
        await store.writer.append(append("idle", 2, head(due=30)))
        assert await store.read(queries.due, 50, 10) == ["late", "idle"]

    with_stores(database, scenario)


def test_an_idle_game_is_put_off_only_if_it_has_had_no_step_since(database):
    async def scenario(store):
        for name, due in {"idle": 10, "moved on": 20, "finished": None}.items():
            await create(store, name, due)
        await store.writer.append(append("moved on", 2))
        idle = [Postponement(name, 1, 60) for name in ("idle", "moved on", "finished")]
        await store.write(commands.postpone_idle, idle)
        assert await store.read(queries.due, 59, 10) == ["moved on"]
        assert await store.read(queries.due, 60, 10) == ["moved on", "idle"]

    with_stores(database, scenario)


def test_the_versions_of_more_games_than_one_query_takes_are_all_found(database):
    async def scenario(store):
        await create(store, "a"), await create(store, "z")
        await store.writer.append(append("z", 2))
        asked = ["a", *map(str, range(1200)), "z"]
        assert await store.read(queries.versions, asked) == {"a": (1, 0), "z": (2, 0)}

    with_stores(database, scenario)


def test_a_failed_write_leaves_nothing_behind(database):
    def halfway(connection):
        connection.execute(steps.insert(), step("a", 2)._asdict())
        raise ZeroDivisionError

    async def scenario(store):
        await create(store, "a")
        [error] = await asyncio.gather(store.write(halfway), return_exceptions=True)
        assert isinstance(error, ZeroDivisionError)
        assert await store.writer.append(append("a", 2))

    with_stores(database, scenario)


def test_sqlite_syncs_its_write_ahead_log_at_every_commit(tmp_path):
    def pragmas(connection):
        return [connection.scalar(text(f"PRAGMA {x}")) for x in ("journal_mode", "synchronous")]

    full = 2
    database = f"sqlite:///{tmp_path / 'games.db'}"
    assert with_stores(database, lambda store: store.write(pragmas)) == ["wal", full]


def test_postgres_commits_synchronously_whatever_the_database_s_default(postgres):
    def setting(connection):
        return connection.scalar(text("SHOW synchronous_commit"))

    database = postgres.new_database()
    postgres.sql(f"ALTER DATABASE {database.rpartition('/')[2]} SET synchronous_commit = off")
    assert with_stores(database, lambda store: store.write(setting)) == "on"


def test_a_step_is_appended_only_onto_the_step_that_it_was_built_on(database):
    async def scenario(store):
        await create(store, "a")
        assert not await store.writer.append(append("a", 3, head("finished")))
        assert not await store.writer.append(append("a", 2, head("finished"), previous_at=5))
        assert await store.read(queries.log_state, "a", 2) == (1, None, 0, None, head())

    with_stores(database, scenario)


def test_a_check_holds_only_for_the_last_step_an_unused_key_and_a_live_token(database):
    async def scenario(store):
        await create(store, "a"), await create(store, "b")
        assert await store.writer.append(append("a", 2, key=b"used"))
        last = Check("a", version=2, at=0, edits=0, key_hash=None, token_hash=None)
        true = [last, last._replace(key_hash=b"new"), Check("b", 1, 0, 0, b"used", None)]
        changes = {"game_id": "gone", "at": 1, "edits": 1, "key_hash": b"used", "token_hash": "x"}
        false = [last._replace(**{name: value}) for name, value in changes.items()]
        false += [last._replace(version=1), last._replace(version=3)]

        check, batches = store.database.check, []
        store.database.check = lambda batch: batches.append(batch) or check(batch)
        held = await asyncio.gather(*map(store.checker.holds, false + true))
        assert held == [False] * len(false) + [True] * len(true)
        assert len(batches) == 1

    with_stores(database, scenario)


@pytest.mark.parametrize("new_head", [None, head(due=5)])
@pytest.mark.parametrize("notified", [False, True])
def test_a_step_is_stored_with_or_without_a_head_and_notifications(database, new_head, notified):
    notes = [NotificationRow("a", 2, 0, "game_started", 0, "mary", "a-ruleset", 0, None)] * notified

    async def scenario(store):
        await create(store, "a")
        assert await store.writer.append(append("a", 2, new_head)._replace(notifications=notes))
        assert await store.read(queries.due, 10, 10) == (["a"] if new_head else [])

    with_stores(database, scenario)
    assert len(read_notes(database)) == len(notes)
