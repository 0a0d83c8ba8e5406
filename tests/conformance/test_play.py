"""Properties of play that hold in every ruleset."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from domain.errors import Refused
from domain.ruleset import Ruleset
from domain.table import commands, legality
from domain.table.actions import Pause, Resume, Say
from domain.table.codec import codec_of
from domain.table.fold import replay
from tests.conformance.playthrough import seated
from tests.conformance.probes import probes


def test_the_game_ends_by_its_own_rules(played):
    game = played.changes[-1].game
    everybody = tuple(range(played.case.players))
    assert game.result.reason != "step_limit"
    assert isinstance(game.result, played.ruleset.types.result)
    assert len(game.result.scores) == len(played.ruleset.scores(game.state)) == len(everybody)
    assert set(game.result.winners) <= set(everybody)
    if played.ruleset.cooperative:
        assert game.result.winners in ((), everybody)
    assert legality.waiting_for(game) == played.ruleset.waiting_for(game.state) == ()
    assert played.ruleset.tally(game.state).measures or played.ruleset.tally is Ruleset.tally


def test_pieces_are_conserved_at_every_step(played):
    for change in played.changes:
        game = change.game
        if game.started:
            assert list(played.ruleset.check(game.state, game.terms)) == [], change.step


def test_a_running_game_has_a_timer_ahead(played):
    for game in (change.game for change in played.changes if change.game.status == "playing"):
        timer = played.ruleset.next_timer(game.state)
        assert timer is None or timer > game.now
        assert timer is not None or not played.ruleset.is_running(game.state)


def test_exactly_the_awaited_seats_have_legal_actions(played):
    for game, _ in played.moves(40):
        able = [seat for seat in range(played.case.players) if legality.legal_actions(game, seat)]
        assert able == sorted(legality.waiting_for(game))


def test_when_a_ruleset_says_that_nobody_is_idle_every_seat_has_an_action(played):
    for game, _ in played.moves(40):
        if played.ruleset.nobody_is_idle(game.state):
            assert all(legality.rule_actions(game, seat) for seat in range(played.case.players))


def test_every_listed_action_is_accepted_as_it_was_sent(played):
    codec = codec_of(played.ruleset)
    for game, move in played.moves(12):
        seat = move.step.seat
        listed = [msgspec.json.encode(each) for each in legality.legal_actions(game, seat)]
        assert len(set(listed)) == len(listed)
        for sent in listed:
            after = commands.act(game, seat, codec.action(sent), at=0)
            assert after.step.events
            assert list(played.ruleset.check(after.game.state, game.terms)) == [], sent


def test_unlisted_actions_are_refused_and_change_nothing(played):
    codec, tried = codec_of(played.ruleset), probes(played)
    for game, _ in played.moves(12):
        before = codec.checkpoint(game)
        for seat in range(played.case.players):
            listed = legality.legal_actions(game, seat)
            for action in (each for each in tried if each not in listed):
                with pytest.raises(Refused):
                    commands.act(game, seat, action, at=0)
        assert codec.checkpoint(game) == before


def test_replaying_the_stored_log_gives_the_same_game(played):
    codec, game = codec_of(played.ruleset), played.blank
    for change in played.changes:
        stored = codec.events(msgspec.json.encode(change.step.events))
        game = replay(game, [replace(change.step, events=stored)])
        assert game == change.game


def test_a_checkpoint_restores_the_same_game(played):
    codec = codec_of(played.ruleset)
    for game in [played.changes[-1].game, *(game for game, _ in played.moves(10))]:
        assert codec.restore(played.blank, codec.checkpoint(game)) == game


def test_the_same_seed_and_actions_give_the_same_game_whatever_comes_between(played):
    interruptions = [Say("la la", sung=True)]
    if played.ruleset.cooperative:
        interruptions += [Pause(), Resume()]
    game, rng = seated(played.blank)[-1].game, Random(1)
    for change in played.changes[game.version :]:
        for action in interruptions if rng.random() < 0.01 else ():
            game = commands.act(game, 0, action, at=0).game
        again = commands.act(game, change.step.seat, change.step.action, at=0)
        assert again.step.events == change.step.events
        game = again.game
    assert game.state == played.changes[-1].game.state
