"""What a ruleset declares, before any game is played."""

from typing import get_origin

import msgspec

from domain.table.codec import codec_of, members
from domain.table.refusals import TableRefusal
from domain.table.terms import house_content, read_content
from domain.validation import parse_json


def test_every_action_event_and_view_is_described(ruleset):
    types = ruleset.types
    classes = [*members(types.action), *members(types.shown_event), types.view]
    assert [each.__name__ for each in classes if not each.__dict__.get("__doc__")] == []


def test_no_type_is_named_like_one_of_the_tables(ruleset):
    codec = codec_of(ruleset)
    for union in (codec.action_type, codec.shown_event_type):
        tags = [(get_origin(each) or each).__struct_config__.tag for each in members(union)]
        assert len(set(tags)) == len(tags)


def test_each_refusal_has_its_own_code_and_words(ruleset):
    refusals = ruleset.types.refusal
    assert len(list(refusals)) == len(refusals.__members__)
    assert not set(refusals.__members__) & set(TableRefusal.__members__)


def test_the_house_pack_is_served_in_the_form_that_content_accepts(ruleset):
    house = house_content(ruleset)
    assert read_content(ruleset, parse_json(msgspec.json.encode(house))) == house
