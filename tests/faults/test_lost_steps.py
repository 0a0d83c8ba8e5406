"""A failover to a lagging replica takes steps out of the log that a server still remembers."""

import pytest

from tests.support.api import Api
from tests.support.play import caught_up, say
from tests.support.server import ServerThread
from tests.support.sql import sql


@pytest.fixture
def own(database):
    """A server that the test may restart, with a client as `api`."""
    with ServerThread(database) as server, Api(server.url) as server.api:
        yield server


def lose_last_step(server, game):
    last = "SELECT max(version) FROM steps WHERE game_id = :id"
    sql(
        server.database, f"DELETE FROM steps WHERE game_id = :id AND version = ({last})", id=game.id
    )


def chat_of(game):
    return [x["text"] for step in game.steps() for x in step["events"] if x["type"] == "said"]


def test_the_next_move_follows_the_last_step_that_is_left(own):
    game = own.api.start()
    game.seats[0].act(say("lost"))
    lose_last_step(own, game)
    assert game.seats[0].act(say("kept"))["version"] == 4
    own.restart()
    assert chat_of(game) == ["kept"]


def test_a_read_shows_the_game_as_the_log_has_it(own):
    game = own.api.start()
    game.seats[0].act(say())
    lose_last_step(own, game)
    assert game.look()["version"] == 3


def test_a_move_is_not_built_on_a_lost_step_whose_version_was_taken_again(own):
    game = own.api.start()
    mover = game.on_turn()
    opening = mover.look()["legal_actions"][0]
    mover.act(opening)
    lose_last_step(own, game)
    with ServerThread(own.database) as other, Api(other.url) as there:
        mover.via(there).act(say("instead"))
    assert opening in mover.act(say("then"))["game"]["legal_actions"]
    assert chat_of(game) == ["instead", "then"]


def test_a_stream_that_has_shown_a_lost_step_is_closed(own):
    game = own.api.start()
    with game.stream() as frames:
        game.seats[0].act(say())
        caught_up(frames, 4)
        lose_last_step(own, game)
        assert list(frames) == []
