import json

import pytest

from tests.upgrades.python_api import breaking_changes, describe
from tests.upgrades.releases import RELEASES

SEAT = ["seat", "POSITIONAL_OR_KEYWORD", None]
BOT = ["bot", "POSITIONAL_OR_KEYWORD", "'standard'"]
RNG = ["rng", "KEYWORD_ONLY", "None"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_releases_public_names_and_signatures_still_work(release):
    released = json.loads((release / "python-api.json").read_bytes())
    assert "shortorder.Client.create" in released
    assert breaking_changes(released, describe()) == []


@pytest.mark.parametrize(
    "new",
    [
        {},
        {"f": None},
        {"f": [SEAT, BOT]},
        {"f": [BOT, SEAT, RNG]},
        {"f": [SEAT, ["bot", "POSITIONAL_OR_KEYWORD", "'random'"], RNG]},
        {"f": [SEAT, BOT, RNG, ["depth", "KEYWORD_ONLY", None]]},
    ],
    ids=["removed", "not callable", "fewer", "reordered", "other default", "newly required"],
)
def test_a_breaking_change_is_reported(new):
    assert breaking_changes({"f": [SEAT, BOT, RNG]}, new)


def test_new_names_and_optional_parameters_break_nothing():
    assert breaking_changes({"f": [SEAT]}, {"f": [SEAT, BOT, RNG], "g": None}) == []
    assert breaking_changes({"f": [SEAT]}, {"f": [[*SEAT[:2], "0"]]}) == []
    assert breaking_changes({"f": [[*SEAT[:2], "0"]]}, {"f": [SEAT]})
