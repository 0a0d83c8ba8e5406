"""`shortorder bot`."""

import json
from random import Random
from urllib.parse import parse_qs

import click

from domain.table.bots import BOTS
from shortorder.errors import Refused, Unreachable
from shortorder.local.bots import BotFailed, built_in, load
from shortorder.local.convert import ruleset_named

_LONGEST_NAME = 100
_NO_CODE = '\nThe link has no invite code. If the shell cut it at the "&", quote it.'


@click.command()
@click.argument("invite_url")
@click.option("--bot", "which", default="standard", help="random, standard or module:callable.")
@click.option("--name", help="The name at the table.  [default: the bot's]")
@click.option("--seed", help="For the bot's own choices.")
@click.option(
    "--paced/--unpaced",
    default=True,
    help="Whether to keep the game's pace_ms between actions in a real-time day or shift.",
)
def bot(invite_url: str, which: str, name: str | None, seed: str | None, paced: bool) -> None:
    """Take a seat on a server, play it, and print the result as JSON.

    Quote INVITE_URL, or the shell will cut it at the "&".
    """
    from shortorder.client import Client

    base_url, game_id, invite_code = _parse_invite_url(invite_url)
    try:
        with Client(base_url) as client:
            # Load the bot before joining, so that a misspelt one does not take up a seat.
            if which in BOTS:
                choose = built_in(which, ruleset_named(client.game(game_id).snapshot()["ruleset"]))
            else:
                choose = load(which)
            seat = client.join(game_id, name or which[:_LONGEST_NAME], invite_code)
            click.echo(f"Playing seat {seat.seat} of game {game_id}.", err=True)
            result = seat.play(choose, rng=Random(seed), paced=paced)
    except Refused as refusal:
        cut_short = refusal.code == "forbidden" and invite_code is None
        raise click.ClickException(f"{refusal}{_NO_CODE if cut_short else ''}") from None
    except (BotFailed, Unreachable) as failure:
        raise click.ClickException(str(failure)) from None
    click.echo(json.dumps(result))


def _parse_invite_url(url: str) -> tuple[str, str, str | None]:
    base_url, _, fragment = url.strip().partition("#")
    fields = {name: values[0] for name, values in parse_qs(fragment).items()}
    if "game" not in fields or not base_url.lower().startswith(("http://", "https://")):
        expected = "expected a link such as 'http://127.0.0.1:8000/#game=ID&invite=CODE'"
        raise click.BadParameter(expected, param_hint="INVITE_URL")
    return base_url, fields["game"], fields.get("invite")
