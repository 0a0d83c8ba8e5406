import pytest

from domain.registry import RULESETS
from tests.conformance.playthrough import CASES, play


@pytest.fixture(
    params=[pytest.param(case, marks=pytest.mark.xdist_group(str(case))) for case in CASES],
    ids=str,
    scope="session",
)
def played(request):
    return play(request.param)


@pytest.fixture(params=RULESETS)
def ruleset(request):
    return RULESETS[request.param]
