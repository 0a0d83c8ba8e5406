"""Programs that an operator would have, and the pages that say how to use them."""

import os
import shutil
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if found is None and os.environ.get("CI"):
        pytest.fail(f"{name} must be installed in CI")
    return found or pytest.skip(f"{name} is not installed")
