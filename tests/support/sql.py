"""Looking at, and meddling with, a database behind its server's back."""

import asyncio

from sqlalchemy import text

from db.backends import connect


def sql(database, statement, **parameters):
    """Run one statement on either kind of database, and return its rows."""

    def work(connection):
        result = connection.execute(text(statement), parameters)
        return [tuple(row) for row in result] if result.returns_rows else []

    return on_connection(database, work)


def on_connection(database, work):
    async def run():
        opened = connect(database)
        try:
            return await opened.write(work)
        finally:
            await opened.close()

    return asyncio.run(run())
