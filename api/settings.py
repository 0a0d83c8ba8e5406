"""The server's settings. `shortorder serve` reads them from flags and the environment."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    database: str = field(repr=False)
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    rate_limit: int = 600
    """New games a minute for each address. 0 lifts this and every other limit on an address."""
    cors_origins: tuple[str, ...] = ("*",)
    trusted_proxies: tuple[str, ...] = ()
    api_key: str | None = field(default=None, repr=False)
    cache_size: int = 2000
    access_log: bool = False
