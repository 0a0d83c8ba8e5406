"""JSON reads the same whether it is parsed at once or streamed."""

import json
from io import BytesIO

import pytest

from domain.errors import Invalid
from domain.validation import json_stream, parse_json

DOCUMENT = {"name": "Σουβλάκι à la 🥙", "cards": [{"copies": 2}, [], None, "ten", 1.5] * 9}


def walk(data):
    reader, found = json_stream.JsonStream(BytesIO(data)), {}
    for name in reader.fields(""):
        is_list = name == "cards"
        found[name] = [*map(reader.value, reader.items(name))] if is_list else reader.value(name)
    reader.end()
    return found


@pytest.fixture(autouse=True)
def _small_window(monkeypatch):
    monkeypatch.setattr(json_stream, "WINDOW", 101)


@pytest.fixture(params=[parse_json, walk])
def parse(request):
    return request.param


def problem(parse, data):
    with pytest.raises(Invalid) as caught:
        parse(data)
    [only] = caught.value.problems
    return only


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_any_line_ending_reads_the_same(parse, encoding):
    text = json.dumps(DOCUMENT, ensure_ascii=False, indent="\t").replace("\n", "\r\n")
    assert parse(text.encode(encoding)) == DOCUMENT


def test_another_encoding_is_refused_with_its_line_rather_than_guessed(parse):
    data = ("{" + "\n" * 300 + '"name": "Café"}').encode("cp1252")
    assert problem(parse, data).message == "line 301 is not Unicode text; save it as UTF-8"


@pytest.mark.parametrize(
    ("ending", "column", "reason"),
    [
        ('"cards": [1, 2,]}', 15, "remove the trailing comma"),
        ('"cards": [],}', 12, "remove the trailing comma"),
        ('"cards": [{"a": 1,}]}', 18, "remove the trailing comma"),
        ('"cards": [1, 2,\n\n  ]}', 15, "remove the trailing comma"),
        ('"cards": [{"a": 1,\r\n  }]}', 18, "remove the trailing comma"),
        ('"cards": [1 2]}', 13, "expecting ',' delimiter"),
        ('"cards" []}', 9, "expecting ':' delimiter"),
        ("// mine\n}", 1, "remove the comment"),
        ("“cards”: []}", 1, 'use straight double quotes (")'),
        ('"cards": [1, tr', 14, "the text is cut short"),
        ('"cards": ["gyr', 11, "the text is cut short"),
        ('"cards": []', 12, "the text is cut short"),
        ('"cards": []} {}', 14, "there is more text after the end"),
    ],
)
def test_bad_syntax_is_refused_with_line_column_and_cure(parse, ending, column, reason):
    data = ("{" + "\n" * 200 + " " * 300 + ending).encode()
    expected = f"not valid JSON at line 201, column {300 + column}: {reason}"
    assert problem(parse, data).message == expected


@pytest.mark.parametrize(
    ("text", "path", "reason"),
    [
        ('{"name": 1, "name": 2}', "name", "appears twice"),
        ('{"cards": [0, {"a": 1, "a": 1}]}', "cards[1].a", "appears twice"),
        ('{"name": {"a": {"b": 1}, "a": 2}}', "name.a", "appears twice"),
        (r'{"name": {"\u0000": 1}}', "name.", "NUL"),
        ('{"cards": [NaN]}', "cards[0]", "finite"),
        ('{"cards": [1e999]}', "cards[0]", "finite"),
        ('{"name": ' + "9" * 50 + "}", "name", "ordinary size"),
        (r'{"name": "\u0000"}', "name", "NUL"),
        (r'{"name": "\ud800"}', "name", "lone surrogate"),
        ('{"name": ' + "[" * 40 + "]" * 40 + "}", "name[0]", "nested"),
        ("  ", "", "empty"),
    ],
)
def test_what_is_ambiguous_or_cannot_be_stored_is_refused_with_its_path(parse, text, path, reason):
    found = problem(parse, text.encode())
    assert found.path.startswith(path)
    assert reason in found.message


def test_nesting_deep_enough_to_exhaust_the_stack_is_refused(parse, monkeypatch):
    monkeypatch.setattr(json_stream, "WINDOW", 2**20)
    assert "nested" in problem(parse, b'{"name": ' + b"[" * 100_000).message


@pytest.mark.parametrize("value", ["x" * 500, [1] * 500])
def test_a_stream_takes_no_value_longer_than_its_window(value):
    found = problem(walk, json.dumps({"name": value}).encode())
    assert str(found) == "name: is longer than 101 characters"


def test_a_stream_says_what_it_expected_to_walk():
    assert str(problem(walk, b'{"cards": 3}')) == "cards: expected a list, not 3"


def test_a_stream_remembers_only_so_many_keys():
    data = json.dumps(dict.fromkeys(range(1000), 0)).encode()
    assert "too many" in problem(walk, data).message


def test_a_surrogate_written_as_raw_bytes_is_refused(parse):
    problem(parse, '{"name": "\ud800"}'.encode(errors="surrogatepass"))


def test_a_file_that_ends_inside_a_character_is_refused(parse):
    assert "not Unicode" in problem(parse, '{"name": 1} é'.encode()[:-1]).message
