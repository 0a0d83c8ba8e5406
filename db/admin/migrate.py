"""Upgrade a database's schema with Alembic."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.backends import connect
from db.backends.base import Database
from db.errors import Unavailable, Unusable
from db.urls import without_password


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """Open a database for a command, and turn any failure into a one-line `Unusable`."""
    database = connect(url)
    try:
        yield database
    except (Unavailable, ValueError) as error:
        raise Unusable(f"cannot use the database {without_password(url)}: {error}") from None
    finally:
        await database.close()


async def migrate(url: str) -> str:
    """Upgrade the database at a URL, and return the revision reached."""
    async with opened(url) as database:
        return await database.migrate(upgrade)


def upgrade(connection: Connection) -> str:
    config, current, head = _inspect(connection)
    if current != head:
        command.upgrade(config, "head")
    return head


def require_current(connection: Connection) -> None:
    """Raise `Unusable` unless the schema is this release's."""
    _, current, head = _inspect(connection)
    if current is None:
        raise Unusable("the database has no games table; is it the right one?")
    if current != head:
        raise Unusable("the database's schema is out of date; run `shortorder migrate` first")


def _inspect(connection: Connection) -> tuple[Config, str | None, str]:
    """Return Alembic's configuration, the database's revision and this release's."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise Unusable(
            f"the database is at schema revision {current}, which is newer than this release;"
            " upgrade Short Order"
        )
    return config, current, str(scripts.get_current_head())
