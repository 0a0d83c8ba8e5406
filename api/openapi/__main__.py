"""`python -m api.openapi > docs/openapi.json`"""

import json

from api.openapi.document import build

print(json.dumps(build(), indent=1))
