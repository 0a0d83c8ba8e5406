"""Every game has the layout and the names that docs/adding-a-game.md describes."""

import re
from pathlib import Path

import pytest

from domain import games
from tests.support.contract import ROOT

FOLDERS = sorted(path.parent for path in Path(games.__file__).parent.glob("*/ruleset.py"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_game_has_exactly_the_documented_modules(folder):
    page = (ROOT / "docs" / "adding-a-game.md").read_text().partition("## The layout")[2]
    documented = set(re.findall(r"^\| `(\w+)", page, re.MULTILINE))
    assert {path.stem for path in folder.glob("[a-z]*")} == documented
    for part in ("content/checks.py", "state/opening.py", "rules/dispatch.py"):
        assert (folder / part).exists()
