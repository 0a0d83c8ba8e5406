"""`shortorder serve`, and its settings."""

import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from api.settings import ServerSettings


_SERVICE_LINK = re.compile(r"(tcp|udp|sctp)://")
_ROOT_PATH = re.compile(r"(/(?!\.+(/|$))[A-Za-z0-9._~-]+)*")
_OWN_PATHS = re.compile(r"/(docs|web|v1(/(games|players|rulesets|notifications))?)")
"""Under one of these, a path with the prefix could not be told from a path without it."""


class _Port(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        """Skip the `SHORTORDER_PORT=tcp://…` that Kubernetes sets for a service of our name."""
        value = super().resolve_envvar_value(ctx)
        return None if _SERVICE_LINK.match(value or "") else value


def _flag(name: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    variable = f"SHORTORDER_{name.upper().replace('-', '_')}"
    return click.option(f"--{name}", envvar=variable, show_envvar=True, **details)


def _split_commas(_context: object, _parameter: object, given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for each in given for word in re.split(r"[,\s]+", each) if word)


def _unwrap(_context: object, _parameter: object, given: str | None) -> str | None:
    """Drop a secret file's line break, and the quotes that `docker --env-file` leaves on."""
    return given and re.sub(r"""^(["'])(.*)\1$""", r"\2", given.strip())


def _as_prefix(_context: object, _parameter: object, given: str) -> str:
    prefix = f"/{given.strip().strip('/')}".removesuffix("/")
    if not _ROOT_PATH.fullmatch(prefix):
        raise click.BadParameter("give only a path, such as /games, in letters, digits and -._~")
    if _OWN_PATHS.fullmatch(prefix):
        raise click.BadParameter(f"{prefix} is one of the server's own paths; choose another")
    return prefix


database_flag = _flag(
    "database",
    callback=_unwrap,
    default="sqlite:///shortorder.db",
    metavar="URL",
    help="sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.",
)


@click.command()
@_flag("host", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
@_flag("port", cls=_Port, default=8000, type=click.IntRange(0, 65535))
@_flag(
    "root-path",
    default="",
    metavar="PATH",
    callback=_as_prefix,
    help="The prefix that a proxy serves it under, such as /games.",
)
@database_flag
@_flag("workers", default=1, type=click.IntRange(min=1), help="Processes. More need Postgres.")
@_flag(
    "rate-limit",
    default=600,
    type=click.IntRange(min=0),
    help="New games and players a minute for each address. 0 lifts every limit on an address.",
)
@_flag(
    "cors-origins",
    default=["*"],
    multiple=True,
    callback=_split_commas,
    help="Origins whose pages may call the API, with commas between.",
)
@_flag(
    "trusted-proxies",
    multiple=True,
    callback=_split_commas,
    help="Addresses or networks whose X-Forwarded-For and -Proto are believed.",
)
@_flag("webhook-url", metavar="URL", callback=_unwrap, help="Post every notification here.")
@_flag("cache-size", default=2000, type=click.IntRange(min=1), help="Idle games kept in memory.")
@_flag("access-log", is_flag=True, help="Log a line for every request.")
def serve(**flags: Any) -> None:
    """Migrate the database, then serve.

    With SHORTORDER_API_KEY set, only those who send it as X-API-Key may create games. Whoever
    sends SHORTORDER_ADMIN_KEY there is the operator. SHORTORDER_WEBHOOK_SECRET signs webhooks.
    """
    from api.server import run

    try:
        run.serve(_settings(flags))
    except run.CannotServe as error:
        raise click.ClickException(str(error)) from None


def settings_from_environment() -> "ServerSettings":
    """Read the settings as `serve` does when it is given no flags."""
    try:
        return _settings(serve.make_context("serve", []).params)
    except click.ClickException as error:
        raise ValueError(error.format_message()) from None


def _settings(flags: dict[str, Any]) -> "ServerSettings":
    from api.settings import ServerSettings

    # These have no flags, since other users can read a command line.
    secrets: dict[str, Any] = {
        name: _secret(f"SHORTORDER_{name.upper()}")
        for name in ("api_key", "admin_key", "webhook_secret")
    }
    try:
        return ServerSettings(**secrets, **flags)
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def _secret(variable: str) -> str | None:
    value = os.environ.get(variable, "")
    # No header can end in a line break. A key of spaces alone is kept, or the server would be open.
    return value.strip() or value or None
