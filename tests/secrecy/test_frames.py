import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from api.live import stream
from tests.secrecy.scenes import MINE, THEIRS, set_scene
from tests.support.api import ok
from tests.support.play import read_until, say

HANDS = {
    "seat": {MINE},
    "rival": {THEIRS},
    "watch token": {MINE},
    "host": set(),
    "spectator": set(),
}
FRAMES = {"step": HANDS, "snapshot": HANDS, "ping": {name: set() for name in HANDS}}
"""By frame and caller, the secrets in it. Other callers are refused a stream."""


def test_every_kind_of_frame_has_an_entry():
    sources = "".join(path.read_text() for path in Path(stream.__file__).parent.glob("*.py"))
    assert set(re.findall(r"event: (\w+)\\n", sources)) == FRAMES.keys()


def test_each_frame_holds_the_callers_own_hand_at_most(api, monkeypatch):
    monkeypatch.setattr(stream, "PING_SECONDS", 0.05)
    scene = set_scene(api, "dealt")
    for name in HANDS:
        with scene.callers[name].stream(after=0) as frames:
            read = read_until(frames, lambda frame: frame.event == "ping")
        for event, allowed in FRAMES.items():
            sent = json.dumps([frame for frame in read if frame.event == event])
            assert scene.revealed_by(sent) == allowed[name], (name, event)


def test_viewers_who_follow_one_live_step_together_each_get_their_own_version_of_it(api):
    scene = set_scene(api, "dealt")
    with ExitStack() as held:
        streams = {name: held.enter_context(scene.callers[name].stream()) for name in HANDS}
        for frames in streams.values():
            assert next(frames).event == "snapshot"
        scene.game.on_turn().act("mulligan")
        for name, frames in streams.items():
            step, seen = next(frames).data, next(frames).data
            assert [step] == scene.callers[name].steps(after=step["version"] - 1)
            assert seen["view"] == scene.callers[name].look()["view"]


@pytest.mark.parametrize("name", ["seat", "watch token"])
def test_a_stream_tells_a_removed_seat_nothing_of_what_came_after(api, name):
    scene = set_scene(api, "lobby")
    with scene.callers[name].stream() as frames:
        assert next(frames).event == "snapshot"
        ok(scene.game.host.request("DELETE", "/seats/0"), 204)
        scene.game.join().act(say())
        assert list(frames) == []
