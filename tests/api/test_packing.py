"""An answer's head travels with its body, and is never kept waiting for one."""

from contextlib import ExitStack

from tests.support.play import say
from tests.support.wire import answer_on, dial, head


def test_an_answer_arrives_in_one_piece(server):
    with dial(server) as connection:
        for _ in range(50):
            connection.sendall(head("GET", "/healthz"))
            assert connection.recv(65536).endswith(b'{"status":"ok"}')


def test_a_head_with_no_body_is_sent_whether_or_not_the_connection_closes(server):
    for wish in (b"keep-alive", b"close"):
        with dial(server) as connection:
            connection.sendall(b"HEAD / HTTP/1.1\r\nHost: here\r\nConnection: %b\r\n\r\n" % wish)
            assert connection.recv(65536).startswith(b"HTTP/1.1 ")


def test_a_client_that_waits_to_be_asked_for_its_body_is_asked(server):
    with dial(server) as connection:
        expect = b"Expect: 100-continue\r\nContent-Length: 2"
        connection.sendall(b"POST /v1/games HTTP/1.1\r\nHost: here\r\n%b\r\n\r\n" % expect)
        assert connection.recv(65536) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(b"{}")
        assert connection.recv(65536).startswith(b"HTTP/1.1 422")


def test_a_crowd_woken_in_one_turn_all_hear_before_their_connections_close(server, api):
    game = api.start()
    poll = f"/v1/games/{game.id}?after={game.look()['version']}"
    with ExitStack() as stack:
        request = head("GET", poll, "Connection: close")
        crowd = [stack.enter_context(dial(server, request)) for _ in range(40)]
        version = game.seats[0].act(say())["version"]
        assert {answer_on(each).json()["version"] for each in crowd} == {version}
