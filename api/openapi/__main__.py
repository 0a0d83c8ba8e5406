"""`python -m api.openapi > docs/openapi.json`"""

import json

from api.app import ROUTES
from api.openapi.document import build

print(json.dumps(build(ROUTES), indent=1))
