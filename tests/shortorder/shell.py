"""Running commands as a user would, from a folder of their own."""

import subprocess
import sys
from pathlib import Path

SHORTORDER = Path(sys.executable).with_name("shortorder")


def run(*command, cwd=None):
    return subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, text=True, timeout=120, check=False
    )


def output_of(*command, cwd=None):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout
