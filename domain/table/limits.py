"""Caps that bound the length of a log, and so of an export. Each is far above real play."""

MAX_PLAY_STEPS = 200_000
MAX_PLAY_BYTES = 64 * 2**20
"""Of play steps, as JSON. It comes first only where a pack makes each step large."""
MAX_SAYINGS_A_SEAT = 1000
MAX_PAUSES_A_SEAT = 1000
MAX_RESEATINGS = 1000
"""In the lobby, and again in play."""

MAX_BODY_BYTES = 2**20
"""Of any request but an import, and so of a content pack."""
MAX_STEP_BYTES = 16 * 2**20
"""Of one step's events. Only a fork's first step, which retells a whole game, comes near it."""
MAX_EXPORT_BYTES = 128 * 2**20
"""What an import may weigh: more than a game that reaches every cap above."""
