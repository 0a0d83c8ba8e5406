"""`shortorder simulate`."""

import json
import time
from typing import BinaryIO

import click
from tqdm import tqdm

from domain.errors import Invalid
from domain.reading import parse_json
from domain.registry import RULESETS
from domain.table.bots import BOTS
from domain.table.terms import agree
from shortorder.simulator.games import Series, play_series
from shortorder.simulator.report import Report


@click.command()
@click.argument("ruleset", type=click.Choice(list(RULESETS)))
@click.option("--players", type=int, required=True)
@click.option("--games", type=click.IntRange(min=1), required=True)
@click.option("--bots", default="standard", help="One for every seat, or one a seat: a,b,...")
@click.option("--options", default="{}", metavar="JSON", help="The ruleset's options.")
@click.option("--content", type=click.File("rb"), help="A content pack.")
@click.option("--seed", default="0")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    ruleset: str,
    players: int,
    games: int,
    bots: str,
    options: str,
    content: BinaryIO | None,
    seed: str,
    as_json: bool,
) -> None:
    """Play bots against each other in process, rotating their seats."""
    try:
        pack = parse_json(content.read()) if content else None
        asked = parse_json(options.encode())
        terms = agree(RULESETS[ruleset], players, asked, pack, unattended=True)
    except Invalid as invalid:
        raise click.ClickException("\n".join(map(str, invalid.problems))) from None
    names = tuple(bots.split(","))
    if len(names) not in (1, players) or not set(names) <= set(BOTS):
        raise click.BadParameter(f"name 1 or {players} of {', '.join(BOTS)}", param_hint="--bots")
    series = Series(ruleset, terms, names * (players // len(names)), seed, games)
    started = time.perf_counter()
    report = Report(tqdm(play_series(series), total=games, unit="game", disable=None, leave=False))
    seconds = time.perf_counter() - started
    click.echo(json.dumps(report.as_json(seconds)) if as_json else "\n".join(report.lines(seconds)))
