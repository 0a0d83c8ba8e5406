from click.testing import CliRunner

from shortorder.cli import main
from tests.support.api import Api, refused
from tests.support.play import say
from tests.support.players import Player
from tests.support.server import ServerThread, WallClock

DAY = 86_400


def prune(database, *flags):
    return CliRunner().invoke(main, ["prune", "--database", database, *flags]).output


def test_idle_games_in_play_are_abandoned_and_can_then_be_pruned(database):
    clock = WallClock()
    clock.advance(-10 * DAY)
    with ServerThread(database, clock) as server, Api(server.url) as api:
        player = Player.new(api)
        idle, active, lobby = player.create(player.seat, None), api.start(), api.create()
        idle.join()
        clock.advance(9 * DAY)
        active.seats[0].act(say())

        assert prune(database, "--abandon-after=7", "--dry-run") == "Would abandon idle games: 1.\n"
        assert idle.look()["status"] == "playing"
        assert prune(database, "--abandon-after=7") == "Abandoned idle games: 1.\n"
        assert (idle.look()["result"]["reason"], player.news(idle)[-1]) == (
            "abandoned",
            "game_finished",
        )
        assert [game.look()["status"] for game in (active, lobby)] == ["playing", "lobby"]
        assert "finished games: 1," in prune(database, "--older-than=0")
        assert refused(idle.get()) == (404, "not_found")
