"""From bytes that a person saved or sent to typed values, or to each problem with its path."""

from domain.reading.shape import read
from domain.reading.text import parse_json
from domain.reading.words import not_one_of

__all__ = ["not_one_of", "parse_json", "read"]
