"""Bringing a database's schema up to this release's."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.database import Unavailable, Unusable, without_password
from db.store import connect


async def migrate(url: str) -> str:
    """Returns the revision reached. Raises `Unusable`."""
    database = connect(url)
    try:
        return await database.migrate(upgrade)
    except (Unavailable, ValueError) as error:
        raise Unusable(f"cannot use the database {without_password(url)}: {error}") from None
    finally:
        await database.close()


def upgrade(connection: Connection) -> str:
    config, _, head = _survey(connection)
    command.upgrade(config, "head")
    return head


def require_current(connection: Connection) -> None:
    """For a command that must not create or upgrade a schema in passing."""
    _, current, head = _survey(connection)
    if current is None:
        raise Unusable("the database has no games table; is it the right one?")
    if current != head:
        raise Unusable("the database's schema is out of date; run `shortorder migrate` first")


def _survey(connection: Connection) -> tuple[Config, str | None, str]:
    """Alembic's settings, the database's revision and this release's."""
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
