"""How long the tests marked `long` run."""

import os


def length(quick, long):
    return long if os.environ.get("SHORTORDER_LONG") == "1" else quick
