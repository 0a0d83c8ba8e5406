"""Exports: a finished game as one JSON document, and the way back from one to a game."""
