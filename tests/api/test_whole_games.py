from random import Random


def test_people_play_a_whole_game_from_legal_actions_alone(api):
    game = api.start(players=3, options={"max_rounds": 2}, seed=1)
    result = game.play(Random(1))["result"]
    assert result["reason"] == "round_limit"
    assert result["winners"]


def test_a_person_plays_to_the_end_against_bots(api):
    game = api.start(players=3, bots=["standard", "random"], options={"max_rounds": 2}, seed=2)
    assert game.play(Random(2))["result"]["reason"] == "round_limit"


def test_bots_alone_play_to_the_end_with_a_stream_following(api):
    game = api.create(bots=["standard", "standard"], seed=3)
    with game.stream(after=0) as frames:
        frames = list(frames)
    last = frames[-1]
    assert (last.event, last.id, last.data["result"]["reason"]) == (
        "snapshot",
        "end",
        "target_reached",
    )
    assert [frame.data for frame in frames if frame.event == "step"] == game.steps()
