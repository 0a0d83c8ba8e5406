"""The two database engines, behind one interface."""

from db.backends.base import Database
from db.backends.postgres import Postgres
from db.backends.sqlite import Sqlite
from db.urls import backend_of


def connect(url: str) -> Database:
    """Choose the backend for a URL. It opens its connections on first use."""
    return Sqlite(url) if backend_of(url) == "sqlite" else Postgres(url)
