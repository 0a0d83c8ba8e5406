"""From bytes that a person saved or sent to typed values, or to each problem with its path."""

from domain.validation.shape import read
from domain.validation.text import parse_json
from domain.validation.words import not_one_of

__all__ = ["not_one_of", "parse_json", "read"]
