"""Two games that differ only in what a viewer may not know look the same to that viewer."""

from random import Random

import msgspec
from msgspec.structs import replace

from api.live.render import Renderer
from domain.table import commands
from domain.table.codec import codec_of
from domain.table.legality import move_refusal
from domain.table.snapshot import shown_events, shown_step, shown_view, snapshot
from tests.conformance.probes import probes


def twin(game, viewer, seed):
    """Copy the game with a new seed, redrawing everything that the viewer cannot see."""
    state = game.ruleset.imagine(shown_view(game, viewer), game.terms, Random(seed))
    return replace(game, state=state, settings=replace(game.settings, seed=seed))


def seen(game, viewer):
    return msgspec.json.encode(snapshot(game, viewer, "id", at=0))


def test_a_twin_is_a_valid_game_with_the_same_snapshot(played):
    for number, (game, _) in enumerate(played.moves(16)):
        for viewer in played.viewers:
            other = twin(game, viewer, number)
            assert list(played.ruleset.check(other.state, game.terms)) == []
            assert seen(other, viewer) == seen(game, viewer)


def test_a_twin_refuses_the_same_actions_for_the_same_reasons(played):
    for number, (game, move) in enumerate(played.moves(12)):
        seat = move.step.seat
        other = twin(game, seat, number)
        for action in probes(played):
            assert move_refusal(other, seat, action) == move_refusal(game, seat, action)


def test_events_tell_a_viewer_no_more_than_their_next_view(played):
    compared = 0
    for number, (game, move) in enumerate(played.moves(30)):
        seat, action = move.step.seat, move.step.action
        for viewer in played.viewers:
            other = twin(game, viewer, number)
            if move_refusal(other, seat, action):
                continue
            mirror = commands.act(other, seat, action, at=0)
            if seen(mirror.game, viewer) == seen(move.game, viewer):
                compared += 1
                told = shown_events(game, move.step, viewer)
                assert shown_events(other, mirror.step, viewer) == told
    assert compared


def test_what_a_viewer_gets_has_the_published_types(played):
    codec = codec_of(played.ruleset)
    events = msgspec.json.Decoder(list[codec.shown_event_type])
    views = msgspec.json.Decoder(played.ruleset.types.view)
    for game, move in played.moves(30):
        for viewer in played.viewers:
            told, view = shown_events(game, move.step, viewer), shown_view(move.game, viewer)
            assert events.decode(msgspec.json.encode(told)) == told
            assert views.decode(msgspec.json.encode(view)) == view
            assert view.you == viewer


def test_the_servers_shared_encoding_gives_each_viewer_their_own_snapshot(played):
    renderer = Renderer("id")
    for change in played.changes[:40] + played.changes[-2:]:
        for viewer in reversed(played.viewers):
            shared = renderer.snapshot(renderer.show(change.game, viewer, 0), None)
            assert shared == seen(change.game, viewer)


def test_the_servers_shared_encoding_follows_the_time(played):
    renderer, game = Renderer("id"), played.changes[-2].game
    for at in (0, 5000):
        shared = renderer.snapshot(renderer.show(game, 0, at), None)
        assert shared == msgspec.json.encode(snapshot(game, 0, "id", at))


def test_the_servers_shared_encoding_gives_each_viewer_their_own_step(played):
    renderer = Renderer("id")
    for change in played.changes[:200]:
        for viewer in played.viewers:
            owed = shown_step(change.game, change.step, viewer)
            assert renderer.step(change.game, change.step, viewer) == msgspec.json.encode(owed)
