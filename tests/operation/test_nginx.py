"""`docs/nginx.conf` as it is written, but for its ports and the folder of its logs."""

import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from domain.table.limits import MAX_BODY_BYTES, MAX_EXPORT_BYTES
from tests.operation.programs import DOCS, program
from tests.support.api import Api, ok, refused
from tests.support.forked import ForkedServer
from tests.support.length import length
from tests.support.logs import lines_of
from tests.support.play import caught_up, metric, say
from tests.support.server import PATIENCE_SECONDS, eventually, free_port
from tests.support.wire import exchange, head

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("nginx")]

AROUND = """
{user} daemon off; pid nginx.pid; error_log main.log; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx, folder, port = program("nginx"), tmp_path_factory.mktemp("nginx"), free_port()
    flags = ("--trusted-proxies", "127.0.0.1", "--rate-limit", "600")
    with ForkedServer(f"sqlite:///{folder / 'games.db'}", *flags) as server:
        text = (DOCS / "nginx.conf").read_text()
        for theirs, ours in (
            ("listen 80;", f"listen 127.0.0.1:{port};"),
            ("127.0.0.1:8000", f"127.0.0.1:{server.port}"),
            ("/var/log/nginx", str(folder)),
        ):
            assert theirs in text
            text = text.replace(theirs, ours)
        (folder / "site.conf").write_text(text)
        # Root's workers would otherwise run as a user who cannot enter the folder.
        user = "user root;" if os.geteuid() == 0 else ""
        (folder / "nginx.conf").write_text(AROUND.format(user=user))

        def listening():
            assert process.poll() is None, (folder / "main.log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "main.log"]
        with subprocess.Popen(command) as process, Api(server.url) as direct:
            try:
                eventually(listening)
                yield SimpleNamespace(port=port, folder=folder, server=server, direct=direct)
            finally:
                process.terminate()


@pytest.fixture
def api(site):
    with Api(f"http://127.0.0.1:{site.port}") as client:
        client.timeout = length(1, 10) * PATIENCE_SECONDS
        yield client


def test_a_stream_passes_each_step_on_as_it_happens(api):
    game = api.start()
    with game.stream() as frames:
        assert next(frames).event == "snapshot"
        for _ in range(3):
            version = game.seats[0].act(say())["version"]
            assert [step["version"] for step in caught_up(frames, version)] == [version]
        ok(game.host.request("DELETE"), 204)
        assert list(frames)[-1].id == "end"


def test_a_long_poll_is_held_until_a_step_or_for_as_long_as_it_asks(api, site):
    game = api.start()
    eventually(lambda: metric(site.direct, "shortorder_streams") == 0)
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(game.look, after=3, wait=55)
        eventually(lambda: metric(site.direct, "shortorder_streams") == 1)
        game.seats[0].act(say())
        assert poll.result()["version"] == 4
    assert game.look(after=4, wait=length(0.1, 55))["version"] == 4


def test_an_import_may_be_as_large_as_the_servers_limit(api, site):
    game = api.start()
    ok(game.host.request("DELETE"), 204)
    export = game.get("/export").content
    padded = export.ljust(length(3 * MAX_BODY_BYTES, MAX_EXPORT_BYTES), b"\n")
    assert ok(api.post("/v1/imports", content=padded), 201)["game"]["imported"]
    for path, limit in (("/v1/imports", MAX_EXPORT_BYTES), ("/v1/games", MAX_BODY_BYTES)):
        too_large = head("POST", path, f"Content-Length: {limit + 1}")
        assert refused(exchange(site, too_large)) == (413, "too_large")


def test_invitations_name_the_proxy_and_metrics_stay_behind_it(api, site):
    assert api.create().created["invite_url"].startswith(f"http://127.0.0.1:{site.port}/#")
    assert api.get("/metrics").status_code == 404


def test_no_log_holds_a_watch_token_even_when_the_server_is_down(api, site):
    game = api.start()
    token = game.seats[0].watch_token
    with game.stream(watch_token=token) as frames:
        assert next(frames).data["you"] == 0
    site.server.kill()
    answer = game.get("/stream", watch_token=token)
    site.server.start()
    assert (refused(answer), answer.headers["retry-after"]) == ((503, "unavailable"), "1")

    def statuses():
        lines = lines_of((site.folder / "shortorder.log").read_text())
        return {x["status"] for x in lines if x["path"] == f"/v1/games/{game.id}/stream"}

    eventually(lambda: statuses() == {200, 503})
    assert [log.name for log in site.folder.glob("*.log") if token in log.read_text()] == []
