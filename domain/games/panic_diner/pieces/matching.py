"""Sharing out two-faced tokens, where taking the first that fits can starve a later plate."""

from collections import deque
from collections.abc import Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def share_out(wishes: Sequence[Sequence[T]]) -> dict[int, T]:
    """Grant as many wishes as can be, each a different one of the things that it lists.

    Earlier wishes come first, and get their earliest choice unless a later wish has no other.
    """
    granted: dict[int, T] = {}
    holders: dict[T, int] = {}
    for newcomer in range(len(wishes)):
        for wish, thing in _exchanges(newcomer, wishes, granted, holders):
            granted[wish], holders[thing] = thing, wish
    return granted


def _exchanges(
    newcomer: int, wishes: Sequence[Sequence[T]], granted: dict[int, T], holders: dict[T, int]
) -> list[tuple[int, T]]:
    """The shortest chain of exchanges that frees something for the newcomer, if there is one."""
    wanted_by: dict[T, int] = {}
    queue = deque([newcomer])
    while queue:
        wish = queue.popleft()
        for thing in wishes[wish]:
            if thing in wanted_by:
                continue
            wanted_by[thing] = wish
            if thing in holders:
                queue.append(holders[thing])
                continue
            chain = [(wish, thing)]
            while wish != newcomer:
                thing = granted[wish]
                wish = wanted_by[thing]
                chain.append((wish, thing))
            return chain
    return []
