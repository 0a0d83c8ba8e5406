"""Put proxies and origins, as people write them, into the form that requests are matched by."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network

import httpx

_WITH_PORT = re.compile(r"(?:\w+://)?(?:\[(?P<ipv6>.+)\]|(?P<other>[^:/]+))(?::[0-9]+)?/?")


def networks_of(proxy: str) -> list[IPv4Network | IPv6Network]:
    """Return the networks that a proxy connects from. A host name has none, as it may move."""
    if match := _WITH_PORT.fullmatch(proxy):
        proxy = match["ipv6"] or match["other"]
    if proxy.lower() == "localhost":
        return [*networks_of("127.0.0.1"), *networks_of("::1")]
    try:
        network = ip_network(proxy, strict=False)
    except ValueError:
        return []
    if isinstance(network, IPv6Network):
        return [network]
    # This is how a socket that listens on `::` sees an IPv4 peer.
    return [network, IPv6Network(f"::ffff:{network.network_address}/{96 + network.prefixlen}")]


def trusted_hosts(proxies: Iterable[str]) -> list[str]:
    return [str(host) for proxy in proxies for host in networks_of(proxy) or (proxy,)]


def origin_of(site: str) -> str | None:
    """Return the `Origin` header that a site's pages send, or None if this names no site."""
    if site in ("*", "null"):
        return site
    try:
        url = httpx.URL(site)
    except httpx.InvalidURL:
        return None
    if not url.scheme or not url.raw_host or "*" in site:
        return None
    # Parse it again, since httpx drops a default port only after a scheme in lower case.
    return f"{url.scheme}://{httpx.URL(str(url)).netloc.decode()}"


def allowed_origins(sites: Iterable[str]) -> set[str]:
    return {origin for site in sites for origin in (site, origin_of(site)) if origin}
