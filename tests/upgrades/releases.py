"""The folders of fixtures that `make` saved, one for each release."""

from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/games.json"))
