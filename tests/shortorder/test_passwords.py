"""No error of the client's shows any part of a password in the server's address."""

import traceback

import pytest
from click.testing import CliRunner

from shortorder import Client, Unreachable
from shortorder.cli import main
from tests.support.server import free_port

PASSWORD = "Salt/Lemon"


def shown_by(url, error):
    with pytest.raises(error) as raised, Client(url, retry_seconds=0) as client:
        client.rulesets()
    shown = "".join(traceback.format_exception(raised.value))
    assert "Salt" not in shown
    assert "Lemon" not in shown
    return shown


def test_an_address_that_does_not_answer_is_named_without_it():
    address = f"127.0.0.1:{free_port()}"
    assert address in shown_by(f"http://cook:Salt%2FLemon@{address}", Unreachable)


def test_so_is_one_that_is_not_an_address():
    assert "percent-encode" in shown_by(f"http://cook:{PASSWORD}@127.0.0.1", ValueError)
    assert "starts with http" in shown_by(f"cook:{PASSWORD}@127.0.0.1", ValueError)


def test_a_command_says_the_same_in_one_line():
    link = f"http://cook:{PASSWORD}@127.0.0.1/#game=abc"
    result = CliRunner().invoke(main, ["bot", link])
    assert "percent-encode" in result.output
    assert "Salt" not in result.output
