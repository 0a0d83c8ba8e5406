"""Finished games: write one as a JSON export, read and check an export, and fork one."""
