"""The step log and what is kept beside it, in SQLite or Postgres, through SQLAlchemy Core."""
