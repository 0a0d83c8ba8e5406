"""Caps that bound the length of a log, and so of an export. Each is far above real play."""

MAX_PLAY_STEPS = 200_000
MAX_SAYINGS_A_SEAT = 1000
MAX_PAUSES_A_SEAT = 1000
MAX_RESEATINGS = 1000
"""In the lobby, and again in play."""
