"""Database URLs."""

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from db.errors import Unusable


def backend_of(url: str) -> str:
    """Return `sqlite` or `postgresql`, or raise `Unusable`."""
    try:
        backend = make_url(url).get_backend_name()
    except (ArgumentError, ValueError):
        backend = ""
    if backend not in ("sqlite", "postgres", "postgresql"):
        raise Unusable(
            "give sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME as the database"
        )
    return "sqlite" if backend == "sqlite" else "postgresql"


def without_password(url: str) -> str:
    return make_url(url).set(query={}).render_as_string(hide_password=True)
