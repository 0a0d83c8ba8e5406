"""Measure work by counting string comparisons, which unlike time is the same on every run."""

from random import Random

from msgspec import Struct


class _CountedString(str):
    __slots__ = ()
    __hash__ = str.__hash__
    comparisons = 0

    def __eq__(self, other):
        _CountedString.comparisons += 1
        return str.__eq__(self, other)


def _counted(value):
    match value:
        case str():
            return _CountedString(value)
        case tuple():
            return tuple(map(_counted, value))
        case dict():
            return {_counted(key): _counted(item) for key, item in value.items()}
        case Struct():
            return type(value)(**{x: _counted(getattr(value, x)) for x in value.__struct_fields__})
    return value


def comparisons_in_a_move(scene):
    """Count the comparisons to list seat 0's actions, let the bot choose one, and play it."""
    scene.state = _counted(scene.state)
    _CountedString.comparisons = 0
    scene.act(0, scene.ruleset.standard_bot(scene.view(0), scene.legal_actions(0), Random(0)))
    return _CountedString.comparisons


def growth(position):
    """How many times the work of a move grows when a position has four times the pieces."""
    return comparisons_in_a_move(position(400)) / comparisons_in_a_move(position(100))
