import pytest

from tests.limits.capped import capped_server


@pytest.fixture(scope="package")
def capped(tmp_path_factory):
    """It trusts loopback as a proxy, so that each test can have addresses of its own."""
    with capped_server(
        tmp_path_factory.mktemp("capped"), "--trusted-proxies", "127.0.0.1"
    ) as server:
        yield server
