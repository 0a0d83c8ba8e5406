"""What one client address may ask of one process."""

import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

MAX_STREAMS_AN_ADDRESS = 1000
MAX_STREAMS_A_GAME = 500
"""Of spectators. A seat is never shut out of its own game by them."""
MAX_BOT_GAMES_AN_ADDRESS = 100
_ADDRESSES_KEPT = 100_000
_RETRY_SECONDS = 5


class RateLimited(Exception):
    def __init__(self, detail: str, retry_after: int = _RETRY_SECONDS) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


def subscriber(host: str) -> str:
    """An IPv6 subscriber owns a whole /64, so that counts as one address."""
    if ":" not in host:
        return host
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address) and not address.ipv4_mapped:
        return str(IPv6Network((int(address), 64), strict=False))
    return host


class Limits:
    def __init__(self, games_a_minute: int) -> None:
        self._games_a_minute = games_a_minute
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._streams: Counter[str] = Counter()

    def admit_game(self, address: str) -> None:
        """A token bucket: a minute's games may come at once."""
        if not (rate := self._games_a_minute):
            return
        now = time.monotonic()
        left, then = self._allowances.get(address, (rate, now))
        left = min(rate, left + (now - then) * rate / 60)
        if left < 1:
            detail = f"An address may create {rate} games a minute."
            raise RateLimited(detail, ceil((1 - left) * 60 / rate))
        self._allowances[address] = (left - 1, now)
        self._allowances.move_to_end(address)
        if len(self._allowances) > _ADDRESSES_KEPT:
            self._allowances.popitem(last=False)

    def admit_bot_game(self, running: int) -> None:
        if self._games_a_minute and running >= MAX_BOT_GAMES_AN_ADDRESS:
            raise RateLimited(
                f"An address may have {MAX_BOT_GAMES_AN_ADDRESS} games of bots alone running."
            )

    @contextmanager
    def stream(self, address: str, spectated_game: str | None) -> Iterator[None]:
        """Held for as long as a stream or long poll is open."""
        caps = {f"address {address}": MAX_STREAMS_AN_ADDRESS}
        if spectated_game:
            caps[f"game {spectated_game}"] = MAX_STREAMS_A_GAME
        for holder, cap in caps.items():
            if self._games_a_minute and self._streams[holder] >= cap:
                kind = holder.partition(" ")[0]
                raise RateLimited(f"One {kind} may have {cap} streams and long polls open.")
        self._streams.update(caps.keys())
        try:
            yield
        finally:
            for holder in caps:
                self._streams[holder] -= 1
                if not self._streams[holder]:
                    del self._streams[holder]
