import asyncio

import pytest

from db import queries, writer
from db.errors import BadValue, Unavailable
from tests.db.rows import append, create, head, with_stores


def record_batches(store, after_commit=lambda number: None):
    batches, commit = [], store.database.append

    async def recording(batch):
        batches.append([(step.game_id, step.version) for step, *_ in batch])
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
        assert all(await asyncio.gather(*(store.writer.append(append(name, 2)) for name in "cab")))
        assert batches == [[("a", 2), ("b", 2), ("c", 2)]]

    with_stores(database, scenario)


@pytest.mark.parametrize("then", ["a step that may not wait", "a flush", "its time"])
def test_a_step_that_may_wait_is_held_only_after_another_commit(database, monkeypatch, then):
    async def scenario(store):
        await create(store, "a"), await create(store, "b")
        batches = record_batches(store)
        assert await store.writer.append(append("a", 2), may_wait=True)
        monkeypatch.setattr(writer, "GATHER_SECONDS", 0.5 if then == "its time" else 3600)
        held = store.writer.append(append("a", 3), may_wait=True)
        if then != "its time":
            await asyncio.sleep(0.05)
            assert batches == [[("a", 2)]]
        if then == "a flush":
            await store.writer.flush()
        elif then == "a step that may not wait":
            assert await store.writer.append(append("b", 2))
            assert batches[1] == [("a", 3), ("b", 2)]
        assert await asyncio.wait_for(held, 30)

    with_stores(database, scenario)


def test_a_batch_takes_one_step_of_a_game_and_answers_each_member_for_itself(database):
    async def scenario(store):
        await create(store, "a"), await create(store, "b")
        batches = record_batches(store)
        asked = [append("a", 2), append("a", 2), append("b", 1)]
        assert await asyncio.gather(*map(store.writer.append, asked)) == [True, False, False]
        assert batches == [[("a", 2), ("b", 1)], [("a", 2)]]

    with_stores(database, scenario)


def test_only_the_members_of_a_batch_that_bring_a_head_change_theirs(database):
    async def scenario(store):
        for game_id in "abc":
            await create(store, game_id)
        asked = [append("a", 2), append("b", 2, head("finished")), append("c", 3, head("lost"))]
        assert await asyncio.gather(*map(store.writer.append, asked)) == [True, True, False]
        states = [await store.read(queries.log_state, game_id, 1) for game_id in "abc"]
        assert [state.head for state in states] == [head(), head("finished"), head()]

    with_stores(database, scenario)


def test_a_step_of_a_game_that_has_gone_fails_no_other_in_its_batch(database):
    async def scenario(store):
        await create(store, "a"), await create(store, "z")
        asked = [append("a", 2), append("gone", 2), append("z", 2)]
        assert await asyncio.gather(*map(store.writer.append, asked)) == [True, False, True]

    with_stores(database, scenario)


def test_when_a_commit_s_answer_is_lost_the_log_says_who_won(database):
    def lose_the_first(number):
        if number == 1:
            raise Unavailable("connection lost")

    async def scenario(store):
        await create(store, "a"), await create(store, "b")
        await store.writer.append(append("b", 2, events="a rival's"))
        record_batches(store, lose_the_first)
        asked = [append("a", 2), append("b", 2)]
        assert await asyncio.gather(*map(store.writer.append, asked)) == [True, False]

    with_stores(database, scenario)


def test_while_the_database_is_away_every_waiting_step_fails_and_then_writing_resumes(database):
    async def away(_batch):
        raise Unavailable("connection refused")

    async def scenario(store):
        await create(store, "a")
        store.database.append = away
        waiting = [store.writer.append(append("a", version)) for version in (2, 3)]
        errors = await asyncio.gather(*waiting, return_exceptions=True)
        assert [type(error) for error in errors] == [Unavailable, Unavailable]
        del store.database.append
        assert await store.writer.append(append("a", 2))

    with_stores(database, scenario)


def test_closing_commits_what_waits_even_if_its_asker_has_gone(database):
    async def leave_early(store):
        await create(store, "a")
        store.writer.append(append("a", 2)).cancel()

    with_stores(database, leave_early)
    assert with_stores(database, lambda store: store.read(queries.versions, ["a"])) == {"a": (2, 0)}


def with_step(**fields):
    sound = append("m", 2)
    return sound._replace(step=sound.step._replace(**fields))


@pytest.mark.parametrize(
    "bad",
    [with_step(now_ms=2**63), with_step(events="\ud800"), append("m", 2, head(due=2**70))],
    ids=["a number in the step", "text in the step", "a number in the head"],
)
def test_a_row_that_the_database_cannot_store_fails_only_its_own_game(database, bad):
    async def scenario(store):
        for name in "amz":
            await create(store, name)
        asked = [append("a", 2), bad, append("z", 2), append("z", 3)]
        results = await asyncio.gather(*map(store.writer.append, asked), return_exceptions=True)
        assert isinstance(results.pop(1), BadValue)
        assert results == [True] * 3
        versions = await store.read(queries.versions, [*"amz"])
        assert versions == {"a": (2, 0), "m": (1, 0), "z": (3, 0)}

    with_stores(database, scenario)
