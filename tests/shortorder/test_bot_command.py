import json
import re
import shlex

import pytest
from click.testing import CliRunner

from shortorder.cli import main
from tests.shortorder.games import OPTIONS, PACE_MS


def bot(*arguments):
    return CliRunner().invoke(main, ["bot", *arguments], catch_exceptions=False)


def test_the_standard_bot_takes_a_seat_by_its_invitation_and_prints_the_result(client, ruleset):
    clock = {"mode": "stepped", "pace_ms": 3 * PACE_MS}
    game = client.create(ruleset, 2, options=OPTIONS[ruleset], bots=["random"], clock=clock, seed=1)
    done = bot(game["invite_url"], "--name", "Ada", "--seed", "1")
    shown = client.game(game["id"]).snapshot()
    assert (json.loads(done.stdout), shown["seats"][0]["name"]) == (shown["result"], "Ada")


def test_an_open_game_needs_no_code(client, url):
    options = {"max_rounds": 1}
    game = client.create("souvlaki-wars", 2, options=options, bots=["random"], open=True)
    assert "round_limit" in bot(f"{url}/#game={game['id']}", "--bot", "random").stdout


@pytest.mark.parametrize(
    ("link", "flags", "message"),
    [
        ("{url}/#game={id}&invite={invite_code}", ["--bot", "standrad"], "did you mean"),
        ("{url}/#game={id}&invite=wrong", [], "forbidden"),
        ("{url}/#game={id}", [], "quote"),
        ("{url}/#game=nothing", [], "not_found"),
        ("{url}", [], "expected a link"),
        ("#game={id}", [], "expected a link"),
    ],
)
def test_a_mistake_is_explained_and_takes_no_seat(client, url, link, flags, message):
    game = client.create("souvlaki-wars", 2)
    done = bot(link.format(url=url, **game), *flags)
    assert done.exit_code != 0
    assert message in done.stderr
    assert client.game(game["id"]).snapshot()["seats"] == []


def test_a_bot_that_raised_resumes_its_seat_with_the_command_that_it_printed(client):
    game = client.create("souvlaki-wars", 2, options={"max_rounds": 1}, bots=["random"])
    failed = bot(game["invite_url"], "--bot", "math:sqrt")
    assert failed.exit_code == 1
    [command] = re.findall("To resume it: shortorder bot (.*)", failed.stderr)
    assert "round_limit" in bot(*shlex.split(command), "--bot", "random").stdout


def test_a_players_token_takes_the_seat_as_that_player_and_is_not_printed(client, new_player):
    player, ada = new_player()
    fields = {"options": {"max_rounds": 1}, "bots": ["random"], "spectators": "none"}
    done = bot(
        client.create("souvlaki-wars", 2, **fields)["invite_url"], "--token", player["token"]
    )
    assert json.loads(done.stdout) == ada.games(player="me")["games"][0]["result"]
    assert player["token"] not in done.output


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "either"),
        (["{url}/#game=one", "--server", "{url}"], "either"),
        (["--server", "{url}"], "SHORTORDER_TOKEN"),
        (["--server", "localhost", "--token", "player_1"], "expected an address"),
        (["--server", "{url}", "--token", "player_…"], "no token has"),
        (["--server", "{url}", "--token", "player_1"], "invalid_token"),
        (["--server", "{url}", "--token", "player_1", "--bot", "standrad"], "did you mean"),
    ],
)
def test_a_mistake_with_a_resident_bot_is_explained(url, flags, message):
    done = bot(*(flag.format(url=url) for flag in flags))
    assert done.exit_code != 0
    assert message in done.stderr
