"""The order in which a rated game's seats finished."""

from domain.table.game import Game

_UNCOUNTED_REASONS = ("aborted", "abandoned")


def ranks(game: Game) -> tuple[int, ...] | None:
    """Return each seat's place, from 1, or None if the game does not count towards ratings.

    The winners share first place, the other seats follow by score, and all forfeits share last
    place. Seats that tie have the same number, as in 1, 2, 2, 4.
    """
    result = game.result
    if not game.settings.rated or result is None or result.reason in _UNCOUNTED_REASONS:
        return None
    forfeited = {each.seat for each in result.forfeits}
    keys = [
        (2, 0) if seat in forfeited else (0, 0) if seat in result.winners else (1, -score)
        for seat, score in enumerate(result.scores)
    ]
    return tuple(1 + sum(other < key for other in keys) for key in keys)
