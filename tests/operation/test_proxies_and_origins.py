"""`--trusted-proxies` and `--cors-origins`, as people write them."""

from ipaddress import ip_network

import pytest

from api.addresses import networks_of, origin_of
from tests.support.api import Api
from tests.support.server import ServerThread
from tests.support.socket import socket_of


@pytest.mark.parametrize(
    ("typed", "network"),
    [
        ("localhost", "127.0.0.1/32"),
        ("LOCALHOST", "::1/128"),
        ("127.0.0.1:8080", "127.0.0.1/32"),
        ("http://10.0.0.2/", "10.0.0.2/32"),
        ("[::1]:80", "::1/128"),
        ("10.1.2.3/8", "10.0.0.0/8"),
        ("10.0.0.0/8", "::ffff:a00:0/104"),
    ],
)
def test_a_proxy_is_normalised(typed, network):
    assert ip_network(network) in networks_of(typed)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://games.example/", "https://games.example"),
        ("HTTPS://Games.Example:443/play?x", "https://games.example"),
        ("http://localhost:5173/", "http://localhost:5173"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("capacitor://localhost", "capacitor://localhost"),
        ("games.example", None),
        ("localhost:5173", None),
        ("https://*.games.example", None),
    ],
)
def test_a_site_becomes_the_origin_that_a_browser_sends(typed, origin):
    assert origin_of(typed) == origin


def test_the_server_matches_requests_by_the_normal_forms(tmp_path):
    settings = {"trusted_proxies": ("localhost",), "cors_origins": ("https://Games.example/",)}
    with (
        ServerThread(f"sqlite:///{tmp_path / 'games.db'}", **settings) as server,
        Api(server.url, headers={"X-Forwarded-Proto": "https"}) as api,
    ):
        assert api.create().created["invite_url"].startswith("https://")
        for origin, allowed in (("https://games.example", True), ("https://other.example", False)):
            answer = api.get("/healthz", headers={"Origin": origin})
            assert ("access-control-allow-origin" in answer.headers) == allowed
        with socket_of(api.start(), origin="https://games.example") as socket:
            assert socket.receive()["event"] == "snapshot"
