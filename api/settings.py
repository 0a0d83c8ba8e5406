"""The server's settings. `shortorder serve` reads them from flags and the environment."""

import re
from dataclasses import dataclass, field

import httpx

_WEBHOOK_SECRET = re.compile(r"\s*(whsec_)?([A-Za-z0-9+/]{4})+[A-Za-z0-9+/]{2,4}={0,2}\s*")


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    database: str = field(repr=False)
    host: str = "127.0.0.1"
    port: int = 8000
    root_path: str = ""
    """The path prefix that a proxy serves it under, such as `/games`."""
    workers: int = 1
    rate_limit: int = 600
    """New games and players a minute for each address. 0 lifts every limit on an address."""
    cors_origins: tuple[str, ...] = ("*",)
    trusted_proxies: tuple[str, ...] = ()
    api_key: str | None = field(default=None, repr=False)
    admin_key: str | None = field(default=None, repr=False)
    webhook_url: str | None = field(default=None, repr=False)
    webhook_secret: str | None = field(default=None, repr=False)
    cache_size: int = 2000
    access_log: bool = False

    def __post_init__(self) -> None:
        if not self.webhook_url:
            return
        if not _is_web_address(self.webhook_url):
            raise ValueError(
                "--webhook-url must be a whole http:// or https:// address, with any / ? or # in"
                " its password percent-encoded"
            )
        if not _WEBHOOK_SECRET.fullmatch(self.webhook_secret or ""):
            raise ValueError(
                "--webhook-url needs SHORTORDER_WEBHOOK_SECRET: `whsec_`, then random bytes in"
                " base64, as from `openssl rand -base64 32`"
            )


def _is_web_address(text: str) -> bool:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        return False
    return url.scheme in ("http", "https") and bool(url.raw_host) and 0 <= (url.port or 0) < 2**16
