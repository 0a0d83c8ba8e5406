import pytest

from tests.conformance.playthrough import CASES, GAMES, play


@pytest.fixture(
    params=[pytest.param(case, marks=pytest.mark.xdist_group(str(case))) for case in CASES],
    ids=str,
    scope="session",
)
def played(request):
    return play(request.param)


@pytest.fixture(params=GAMES)
def ruleset(request):
    return GAMES[request.param]
