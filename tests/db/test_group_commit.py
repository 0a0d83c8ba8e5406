import asyncio

from db import queries
from db.database import Unavailable
from tests.db.rows import append, create, with_stores


def record_batches(store, after_commit=lambda number: None):
    batches, commit = [], store.database.append

    async def recording(batch):
        batches.append([(step.game_id, step.version) for step, _ in batch])
        won = await commit(batch)
        after_commit(len(batches))
        return won

    store.database.append = recording
    return batches


def test_steps_that_wait_together_commit_together_in_order_of_game(database):
    async def scenario(store):
        for name in "abc":
            await create(store, name)
        batches = record_batches(store)
        assert all(await asyncio.gather(*(store.append(append(name, 2)) for name in "cab")))
        assert batches == [[("a", 2), ("b", 2), ("c", 2)]]

    with_stores(database, scenario)


def test_a_batch_takes_one_step_of_a_game_and_answers_each_member_for_itself(database):
    async def scenario(store):
        await create(store, "a"), await create(store, "b")
        batches = record_batches(store)
        asked = [append("a", 2), append("a", 2), append("b", 1)]
        assert await asyncio.gather(*map(store.append, asked)) == [True, False, False]
        assert batches == [[("a", 2), ("b", 1)], [("a", 2)]]

    with_stores(database, scenario)


def test_a_step_of_a_game_that_has_gone_fails_no_other_in_its_batch(database):
    async def scenario(store):
        await create(store, "a"), await create(store, "z")
        asked = [append("a", 2), append("gone", 2), append("z", 2)]
        assert await asyncio.gather(*map(store.append, asked)) == [True, False, True]

    with_stores(database, scenario)


def test_when_a_commit_s_answer_is_lost_the_log_says_who_won(database):
    def lose_the_first(number):
        if number == 1:
            raise Unavailable("connection lost")

    async def scenario(store):
        await create(store, "a"), await create(store, "b")
        await store.append(append("b", 2, events="a rival's"))
        record_batches(store, lose_the_first)
        asked = [append("a", 2), append("b", 2)]
        assert await asyncio.gather(*map(store.append, asked)) == [True, False]

    with_stores(database, scenario)


def test_while_the_database_is_away_every_waiting_step_fails_and_then_writing_resumes(database):
    async def away(_batch):
        raise Unavailable("connection refused")

    async def scenario(store):
        await create(store, "a")
        store.database.append = away
        waiting = [store.append(append("a", version)) for version in (2, 3)]
        errors = await asyncio.gather(*waiting, return_exceptions=True)
        assert [type(error) for error in errors] == [Unavailable, Unavailable]
        del store.database.append
        assert await store.append(append("a", 2))

    with_stores(database, scenario)


def test_closing_commits_what_waits_even_if_its_asker_has_gone(database):
    async def leave_early(store):
        await create(store, "a")
        store.append(append("a", 2)).cancel()

    with_stores(database, leave_early)
    assert with_stores(database, lambda store: store.read(queries.versions, ["a"])) == {"a": 2}
