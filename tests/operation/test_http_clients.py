"""What ordinary clients send that ours does not: HEAD, and an offer of HTTP/2."""

import json
import subprocess

import pytest

from tests.operation.programs import program
from tests.support.api import ok
from tests.support.play import metric
from tests.support.server import eventually
from tests.support.wire import answer_on, dial, head

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

NEW_GAME = b'{"ruleset": "souvlaki-wars", "players": 2}'
SIZED = f"Content-Length: {len(NEW_GAME)}"
H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")
CHUNKS = b"%x\r\n%b\r\n0\r\n\r\n" % (len(NEW_GAME), NEW_GAME)


def all_answers(server, requests):
    """Everything that the server sends for these requests and for one that closes."""
    with dial(server, requests + head("GET", "/healthz", "Connection: close")) as connection:
        return connection.makefile("rb").read()


def test_curl_creates_a_game_while_offering_http2(server):
    command = [program("curl"), "-sS", "--http2", "-d", NEW_GAME, f"{server.url}/v1/games"]
    assert json.loads(subprocess.check_output(command))["game"]["ruleset"] == "souvlaki-wars"


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ((*H2C, SIZED), NEW_GAME),
        ((*H2C, "Transfer-Encoding: chunked"), CHUNKS),
        (("Connection: upgrade", "Upgrade: TLS/1.2", SIZED), NEW_GAME),
        (("Connection: upgrade", "Upgrade: websocket", SIZED), NEW_GAME),
    ],
    ids=["sized", "chunked", "tls", "websocket on a POST"],
)
def test_an_offered_upgrade_is_ignored_for_every_request_of_a_connection(server, headers, body):
    create = head("POST", "/v1/games", *headers) + body
    answers = all_answers(server, create + head("GET", "/healthz", *H2C) + create)
    assert [part[:3] for part in answers.split(b"HTTP/1.1 ")[1:]] == [b"201", b"200"] * 2


def test_the_body_may_come_after_the_offer(server):
    request = head("POST", "/v1/games", *H2C, SIZED, "Expect: 100-continue")
    with dial(server, request) as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(NEW_GAME)
        ok(answer_on(connection), 201)


def test_head_has_the_status_and_headers_of_get(api):
    game = api.start()
    ok(game.host.request("DELETE"), 204)
    paths = ["/", "/healthz", "/readyz", "/docs", "/v1/rulesets", "/web/index.html", "/nowhere"]
    paths += [f"/v1/games/{game.id}{rest}" for rest in ("/steps", "/export", "/actions")]
    for path in paths:
        got, headed = api.get(path), api.head(path)
        for answer in (got, headed):
            for name in ("date", "x-request-id", "transfer-encoding"):
                answer.headers.pop(name, None)
        assert (path, headed.status_code, headed.headers) == (path, got.status_code, got.headers)


def test_head_has_no_body_and_holds_no_stream_open(server, api):
    paths = ("/healthz", "/nowhere", f"/v1/games/{api.start().id}/stream")
    answers = all_answers(server, b"".join(head("HEAD", path) for path in paths))
    *heads, body = answers.split(b"\r\n\r\n")
    assert [each[:12] for each in heads] == [b"HTTP/1.1 %d" % x for x in (200, 404, 200, 200)]
    assert b"text/event-stream" in heads[2]
    assert json.loads(body) == {"status": "ok"}
    eventually(lambda: metric(api, "shortorder_streams") == 0)
