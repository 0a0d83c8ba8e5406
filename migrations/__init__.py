"""Alembic's scripts, which `shortorder migrate` and `shortorder serve` run."""
