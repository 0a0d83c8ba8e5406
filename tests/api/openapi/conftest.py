import json

import pytest

from api.openapi.document import build
from tests.support.api import Api
from tests.support.contract import Contract


@pytest.fixture(scope="session")
def document():
    return json.loads(json.dumps(build()))


@pytest.fixture(scope="session")
def contract(document):
    return Contract(document)


@pytest.fixture
def judged(server, contract):
    """A client that holds every answer to the document."""
    with Api(server.url, event_hooks={"response": [contract.check_answer]}) as client:
        yield client
