"""Turn untrusted JSON into typed values: `read(parse_json(body), Type)`.

Both raise `Invalid`, which gives each problem with its path.
"""

from domain.validation.convert import read
from domain.validation.json_parser import parse_json
from domain.validation.messages import not_one_of

__all__ = ["not_one_of", "parse_json", "read"]
