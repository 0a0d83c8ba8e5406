from db import presence
from db.rows import PresenceRow
from tests.db.rows import create, with_stores


def test_a_batch_leaves_no_row_of_a_game_that_has_been_deleted(database):
    async def scenario(store):
        await create(store, "a")
        await store.write(presence.save, [PresenceRow(x, 0, 5, False) for x in ("a", "gone")])
        assert await store.read(presence.last_seen, ["a", "gone"]) == {("a", 0): 5}

    with_stores(database, scenario)
