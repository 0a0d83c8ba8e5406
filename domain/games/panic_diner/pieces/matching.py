"""Bipartite matching of tokens to plates: a greedy choice can leave a later plate unfilled."""

from collections import deque
from collections.abc import Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def max_matching(wishes: Sequence[Sequence[T]]) -> dict[int, T]:
    """Match as many wishes as possible, each to a different one of the items that it lists.

    Earlier wishes come first, and get their earliest choice unless a later wish has no other.
    """
    granted: dict[int, T] = {}
    holders: dict[T, int] = {}
    for newcomer in range(len(wishes)):
        for wish, thing in _augmenting_path(newcomer, wishes, granted, holders):
            granted[wish], holders[thing] = thing, wish
    return granted


def _augmenting_path(
    newcomer: int, wishes: Sequence[Sequence[T]], granted: dict[int, T], holders: dict[T, int]
) -> list[tuple[int, T]]:
    """Find the shortest augmenting path that frees something for the newcomer, if any."""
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
