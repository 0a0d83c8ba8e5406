"""A failure for want of files ends when the shortage does."""

import resource
import sys

import pytest

from tests.support.api import Api, ok, refused
from tests.support.forked import ForkedServer
from tests.support.logs import lines_of


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_the_document_is_built_again_after_files_ran_out(tmp_path):
    with ForkedServer(f"sqlite:///{tmp_path / 'games.db'}") as server, Api(server.url) as api:
        ok(api.get("/readyz"))
        pid = server.process.pid
        usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, usual[1]))
        assert refused(api.get("/openapi.json")) == (503, "unavailable")
        resource.prlimit(pid, resource.RLIMIT_NOFILE, usual)
        assert "/v1/games" in ok(api.get("/openapi.json"))["paths"]
        assert any("Too many open files" in line["message"] for line in lines_of(server.log))
