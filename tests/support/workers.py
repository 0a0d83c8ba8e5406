"""Telling apart the workers that share a port."""

from tests.support.play import at_once
from tests.support.server import eventually
from tests.support.wire import exchange, head


def worker_of(answer):
    """A request's id starts with that of the process."""
    return answer.headers["x-request-id"].partition("-")[0]


def wait_for_workers(server, count):
    """The ids of so many workers, once each has answered."""
    seen = set()

    def all_have_answered():
        answers = at_once(lambda _: exchange(server, head("GET", "/healthz")), range(4))
        seen.update(map(worker_of, answers))
        return len(seen) == count

    eventually(all_have_answered)
    return seen
