"""`python -m api.openapi > docs/openapi.json`"""

import sys

from api.app import ROUTES
from api.openapi.document import as_text

sys.stdout.write(as_text(ROUTES))
