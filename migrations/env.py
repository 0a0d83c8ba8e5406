"""Alembic's entry point, for both `shortorder migrate` and the `alembic` command."""

import asyncio
import os

from alembic import context
from alembic.util import CommandError
from sqlalchemy import Connection

from db.admin.migrate import current_revision, opened
from db.errors import Unusable
from db.schema import metadata
from db.urls import DEFAULT_DATABASE


def run_migrations(connection: Connection) -> None:
    # No batch mode: it rebuilds a SQLite table, which can delete the rows that refer to it.
    context.configure(connection=connection, target_metadata=metadata)
    context.run_migrations()


async def connect_and_run(url: str) -> None:
    try:
        async with opened(url) as database:
            await database.migrate(current_revision)
            await database.migrate(run_migrations)
    except Unusable as error:
        raise CommandError(str(error)) from None


if context.is_offline_mode():
    raise CommandError("--sql is not supported, since migrations read the data that they move")
if connection := context.config.attributes.get("connection"):
    run_migrations(connection)
else:
    asyncio.run(connect_and_run(os.environ.get("SHORTORDER_DATABASE") or DEFAULT_DATABASE))
