import os
from random import Random
from urllib.parse import quote

import pytest

from tests.support.api import ok, refused

CURSORS = 5000 if os.environ.get("SHORTORDER_LONG") else 150

JUNK = (b"", b"-", b"\x00", b"\n", b"'", b"%", b"\xff", b"\xed\xa0\x80", "٣".encode(), b"9" * 5000)
TIMES = (0, -1, 2**31, 10**15 - 1, 10**15, 2**63, 10**30)


def cursor_like(real, rng):
    """A real cursor with another time, and with up to two pieces of it replaced."""
    time, _, game_id = real.partition("-")
    cursor = f"{rng.choice([time, *TIMES])}-{game_id}".encode()
    for _ in range(rng.randrange(3)):
        place = rng.choice([0, len(cursor), rng.randrange(len(cursor))])
        junk = rng.choice([rng.choice(JUNK), rng.randbytes(1)])
        cursor = cursor[:place] + junk + cursor[place + rng.randrange(3) :]
    return cursor


@pytest.mark.long
def test_any_cursor_gets_a_page_or_a_coded_refusal(judged):
    for _ in range(2):
        judged.create(listed=True)
    real = ok(judged.get("/v1/games?limit=1"))["next_cursor"]
    rng, outcomes = Random(1), set()
    for _ in range(CURSORS):
        answer = judged.get(f"/v1/games?limit=2&cursor={quote(cursor_like(real, rng), safe='')}")
        if answer.is_error:
            assert refused(answer) == (422, "invalid_request")
            assert answer.json()["errors"][0]["path"] == "cursor"
            outcomes.add("refusal")
        else:
            outcomes.add("games" if ok(answer)["games"] else "no games")
    assert outcomes == {"refusal", "games", "no games"}
