"""What `Client` and `Table` raise."""

from collections.abc import Sequence

from shortorder.shapes import Problem


class Refused(Exception):
    """The server or the table refused a request, and nothing changed.

    `code` is stable, such as `not_your_turn`. `status` is the HTTP status, which a `Table` sets
    too. For `invalid_request`, `errors` has each fault's path and message.
    """

    def __init__(self, code: str, detail: str, status: int, errors: Sequence[Problem] = ()) -> None:
        super().__init__(code, detail, status, errors)
        self.code = code
        self.detail = detail
        self.status = status
        self.errors = list(errors)

    def __str__(self) -> str:
        faults = (": ".join(filter(None, (each["path"], each["message"]))) for each in self.errors)
        return f"{self.code}: {'; '.join(faults) or self.detail}"


class Unreachable(ConnectionError):
    """The retries ran out with no answer, so the request may or may not have been applied."""
