"""Reading a server's log."""

import json


def lines_of(log):
    """Every whole line but the greeting, which goes to standard output. Each must be JSON."""
    *whole, _ = log.split("\n")
    return [json.loads(line) for line in whole if not line.startswith("Short Order is at ")]
