"""Randomness that depends only on a game's seed and on the number of steps played."""

from hashlib import blake2b
from random import Random

_BLOCK_BITS = 512
_FLOAT_BITS = 53


class Dice(Random):
    """A keyed hash in counter mode.

    Unlike the Mersenne Twister it costs nothing to seed, and the draws that a player has seen say
    nothing about the ones to come.
    """

    __slots__ = ("_blocks", "_key", "_pool", "_pooled", "gauss_next")

    def __init__(self, key: str) -> None:
        self._key = key
        self._blocks = self._pool = self._pooled = 0
        self.gauss_next = None

    def getrandbits(self, k: int, /) -> int:
        pool, pooled = self._pool, self._pooled
        while pooled < k:
            block = blake2b(f"{self._blocks}/{self._key}".encode()).digest()
            pool |= int.from_bytes(block) << pooled
            pooled += _BLOCK_BITS
            self._blocks += 1
        self._pool, self._pooled = pool >> k, pooled - k
        return pool & ((1 << k) - 1)

    def random(self) -> float:
        return self.getrandbits(_FLOAT_BITS) / (1 << _FLOAT_BITS)


def dice(seed: int | str, purpose: str, play_steps: int) -> Dice:
    return Dice(f"{purpose}/{play_steps}/{seed}")
