import pytest

from domain.games.panic_diner.actions import (
    CompleteOrder,
    Compliment,
    DropDirtyCard,
    Flip,
    Grab,
    KnockHourglass,
    PickDirtyCard,
    Place,
    Point,
    Scrub,
    Shout,
    TakeBack,
)
from domain.games.panic_diner.events import DaySpoiled
from tests.domain.games.panic_diner.scenes import briefing, diner

PIZZA, COLA, DONUTS = "red pizza", "blue cola", "green donuts"


@pytest.mark.parametrize("action", [Shout(), Compliment(1), Point("t0", sung=True)])
def test_what_an_event_adds_is_refused_on_other_days(action):
    game = diner(PIZZA, COLA, full=[0, 1], table=[PIZZA], today="penguins")
    assert game.refusal(0, action) == "not_today"


class TestValentinesDay:
    def test_two_full_cards_complete_together_on_an_exchange_of_compliments(self):
        game = diner(PIZZA, COLA, full=[0, 1], today="valentines_day")
        assert game.refusal(0, CompleteOrder()) == "compliment_needed"
        game.act(0, Compliment(1))
        assert game.refusal(0, Compliment(1)) == "already_complimented"
        assert game.view().stars_left == 3
        game.act(1, Compliment(0))
        assert [waiter.stars for waiter in game.view().players] == [1, 1]
        assert [card.id for card in game.view().washer.cards] == ["v0", "v1"]

    def test_a_compliment_passes_between_two_seats_with_full_cards(self):
        game = diner(PIZZA, COLA, full=[0], today="valentines_day")
        assert game.refusal(1, Compliment(0)) == "order_not_full"
        assert game.refusal(0, Compliment(1)) == "partner_not_ready"
        assert game.refusal(0, Compliment(0)) == "partner_not_ready"
        assert game.refusal(0, Compliment(2)) == "no_such_seat"

    def test_a_lone_last_star_needs_a_pair_too(self):
        game = diner(PIZZA, COLA, full=[0, 1], today="valentines_day", stars=1)
        assert game.refusal(0, CompleteOrder()) == "compliment_needed"
        game.act(1, Compliment(0))
        game.act(0, Compliment(1))
        assert (game.view().awards, len(game.view().washer.cards)) == ((True,), 2)

    def test_a_compliment_lapses_when_its_seat_pairs_off_with_another(self):
        game = diner(PIZZA, COLA, DONUTS, full=[0, 1, 2], today="valentines_day")
        game.act(0, Compliment(1))
        game.act(1, Compliment(2))
        game.act(2, Compliment(1))
        assert (game.waiter(0).complimenting, game.view().stars_left) == (None, 1)

    @pytest.mark.parametrize("seat", [0, 1])
    def test_a_compliment_lapses_when_either_card_is_no_longer_full(self, seat):
        game = diner(PIZZA, COLA, full=[0, 1], today="valentines_day")
        game.act(0, Compliment(1))
        game.act(seat, TakeBack(f"f{seat}-0"))
        assert game.waiter(0).complimenting is None


@pytest.mark.parametrize(
    ("today", "theirs", "others"),
    [
        ("bartender", COLA, [PIZZA, DONUTS]),
        ("head_chef", PIZZA, [COLA, DONUTS]),
        ("pastry_chef", DONUTS, [PIZZA, COLA]),
        ("saint_patricks_day", "green cola", [COLA, PIZZA]),
    ],
)
class TestRoles:
    def test_only_the_appointed_seat_serves_its_plates_on_any_card(self, today, theirs, others):
        game = diner(theirs, theirs, table=[theirs] * 3, today=today, appointed=1)
        game.act(0, Grab("t0"))
        assert game.refusal(0, Place(0)) == "not_your_role"
        assert game.refusal(0, Place(1)) == "not_your_card"
        game.serve(1, "t1", to=0)
        game.serve(1, "t2")
        assert (game.on_card(0), game.on_card(1)) == (["t1"], ["t2"])

    def test_other_plates_are_still_their_owners(self, today, theirs, others):
        for other in others:
            game = diner(other, theirs, table=[other] * 2, today=today, appointed=1)
            game.act(1, Grab("t1"))
            assert game.refusal(1, Place(0)) == "not_your_card"
            game.serve(0, "t0")
            assert game.on_card(0) == ["t0"]


@pytest.mark.parametrize("today", ["bartender", "head_chef", "pastry_chef"])
class TestTheLastStar:
    def test_it_waits_until_the_appointed_seat_has_completed_an_order(self, today):
        game = diner(PIZZA, COLA, DONUTS, full=[0, 1, 2], today=today, appointed=2, stars=2)
        game.act(0, CompleteOrder())
        assert game.refusal(1, CompleteOrder()) == "role_must_serve"
        game.act(2, CompleteOrder())
        assert game.view().awards == (True,)

    def test_anyone_may_take_it_after_that_even_if_a_knock_cost_the_star(self, today):
        game = diner(PIZZA, COLA, DONUTS, full=[0, 1, 2], today=today, appointed=2, stars=2)
        game.act(2, CompleteOrder())
        game.act(2, KnockHourglass())
        game.act(0, CompleteOrder())
        game.act(1, CompleteOrder())
        assert game.view().awards == (True,)


def test_on_saint_patricks_day_the_appointed_seat_owes_no_order():
    game = diner(PIZZA, COLA, full=[0], today="saint_patricks_day", appointed=1, stars=1)
    game.act(0, CompleteOrder())
    assert game.view().awards == (True,)


class TestHappyHour:
    def test_an_order_needs_one_more_of_its_dishes_in_any_colour(self):
        table = ["green pizza", "blue pizza", "red tea"]
        game = diner(PIZZA, COLA, full=[0], table=table, today="happy_hour")
        assert game.refusal(0, CompleteOrder()) == "extra_needed"
        game.serve(0, "t0")
        assert game.refusal(0, CompleteOrder()) is None
        game.act(0, Grab("t1"))
        assert game.refusal(0, Place(0)) == "no_matching_plate"

    def test_the_extra_is_a_dish_of_ones_own_order(self):
        game = diner(PIZZA, COLA, table=["red cola"], today="happy_hour")
        game.act(0, Grab("t0"))
        assert game.refusal(0, Place(0)) == "no_matching_plate"
        assert game.refusal(0, Place(1)) == "not_your_card"

    def test_a_token_fills_its_plate_before_it_counts_as_the_extra(self):
        game = diner(PIZZA, COLA, table=[PIZZA], today="happy_hour")
        game.serve(0, "t0")
        assert (game.on_card(0), game.waiter(0).card.extra) == (["t0"], None)

    def test_the_extra_comes_clean_with_its_card_even_a_day_later(self):
        game = diner(PIZZA, COLA, full=[0], table=["green pizza"], today="happy_hour")
        game.serve(0, "t0")
        game.act(0, CompleteOrder())
        game.run_out_the_day()
        game.start_day()
        game.act(1, PickDirtyCard("v0"))
        assert game.refusal(1, Scrub("t0")) == "token_taken"
        game.act(1, Scrub("f0-0"))
        assert game.table == {"f0-0", "t0"}

    def test_the_extra_on_an_unfinished_order_returns_to_the_table_overnight(self):
        game = diner("red pizza, blue cola", COLA, table=["green pizza", COLA], today="happy_hour")
        game.serve(0, "t0")
        game.serve(0, "t1")
        game.run_out_the_day()
        assert (game.table, game.on_card(0)) == ({"t0"}, ["t1"])

    def test_a_full_card_goes_to_the_washer_overnight_with_or_without_its_extra(self):
        game = diner(PIZZA, COLA, full=[0, 1], table=["green pizza"], today="happy_hour")
        game.serve(0, "t0")
        game.run_out_the_day()
        cards = game.view().washer.cards
        assert [(card.id, bool(card.extra)) for card in cards] == [("v0", True), ("v1", False)]


class TestKaraokeNight:
    def test_singing_keeps_the_day(self):
        game = diner(PIZZA, COLA, full=[0], table=[COLA], today="karaoke_night", stars=1)
        game.say(1, sung=True)
        game.act(0, Point("t0", sung=True))
        game.act(0, CompleteOrder())
        assert game.view().awards == (True,)

    def test_an_unsung_word_loses_the_day_though_every_star_is_taken(self):
        game = diner(PIZZA, COLA, full=[0], today="karaoke_night", stars=1)
        game.say(1)
        game.say(0)
        assert game.events == [DaySpoiled(1, "unsung")]
        game.act(0, CompleteOrder())
        assert (game.view().awards, game.view().spoiled) == ((False,), None)

    def test_an_unsung_point_spoils_the_day(self):
        game = diner(PIZZA, COLA, table=[COLA], today="karaoke_night")
        game.act(0, Point("t0"))
        assert game.view().spoiled == "unsung"

    def test_talk_is_free_in_the_briefing_and_on_other_days(self):
        for game in briefing(PIZZA, COLA, today="karaoke_night"), diner(PIZZA, COLA, today="alien"):
            game.say(0)
            assert game.events == []


class TestWorldCupFinal:
    def test_a_shout_follows_a_completed_order_and_nothing_else(self):
        game = diner(PIZZA, COLA, full=[0], table=[COLA], today="world_cup_final")
        assert game.refusal(0, Shout()) == "no_shout_owed"
        game.act(0, CompleteOrder())
        game.act(1, Flip("t0"))
        game.say(0)
        game.act(0, Shout())
        game.act(0, Flip("t0"))
        assert game.view().spoiled is None

    @pytest.mark.parametrize("action", [Flip("t0"), Point("t0"), KnockHourglass()])
    def test_anything_else_first_spoils_the_day(self, action):
        game = diner(PIZZA, COLA, full=[0], table=[COLA], today="world_cup_final")
        game.act(0, CompleteOrder())
        game.act(0, action)
        assert (game.view().spoiled, game.waiter(0).owes_shout) == ("missed_shout", False)

    def test_washing_may_come_before_the_shout(self):
        game = diner(PIZZA, COLA, full=[0], today="world_cup_final", stars=1)
        for action in (CompleteOrder(), PickDirtyCard("v0"), DropDirtyCard()):
            game.act(0, action)
        game.wash(0, "v0", "f0-0")
        assert (game.view().spoiled, game.waiter(0).owes_shout) == (None, True)
        game.act(0, Shout())
        assert game.view().awards == (True,)

    def test_the_day_ends_on_the_last_shout(self):
        game = diner(PIZZA, COLA, DONUTS, full=[0, 1, 2], today="world_cup_final", stars=2)
        game.act(0, CompleteOrder())
        game.act(1, CompleteOrder())
        assert game.refusal(2, CompleteOrder()) == "no_stars_left"
        game.act(1, Shout())
        assert game.view().phase == "day"
        game.act(0, Shout())
        assert game.view().awards == (True,)

    def test_missing_the_last_shout_ends_the_day_lost(self):
        game = diner(PIZZA, COLA, full=[0], table=[COLA], today="world_cup_final", stars=1)
        game.act(0, CompleteOrder())
        game.act(0, Grab("t0"))
        assert (game.view().awards, game.table) == ((False,), {"t0"})

    def test_a_shout_still_owed_at_ninety_seconds_spoils_the_day(self):
        game = diner(PIZZA, COLA, full=[0], today="world_cup_final", stars=1)
        game.act(0, CompleteOrder())
        game.run_out_the_day()
        assert DaySpoiled(0, "missed_shout") in game.events
        assert game.view().awards == (False,)


class TestPenguins:
    def test_a_token_is_lifted_by_grabbing_it_twice(self):
        game = diner(PIZZA, COLA, table=[PIZZA], today="penguins")
        game.act(0, Grab("t0"))
        assert (game.table, game.waiter(0).holding) == ({"t0"}, None)
        game.act(0, Grab("t0"))
        assert (game.waiter(0).holding.id, game.waiter(0).finger_on) == ("t0", None)

    @pytest.mark.parametrize("between", [Flip("t1"), Grab("t1")])
    def test_the_two_grabs_must_be_in_a_row(self, between):
        game = diner(PIZZA, COLA, table=[PIZZA, COLA], today="penguins")
        for action in (Grab("t0"), between, Grab("t0")):
            game.act(0, action)
        assert game.waiter(0).holding is None

    def test_the_first_grab_reserves_nothing(self):
        game = diner(PIZZA, PIZZA, table=[PIZZA], today="penguins")
        for seat in (0, 1, 1):
            game.act(seat, Grab("t0"))
        assert game.refusal(0, Grab("t0")) == "token_taken"
        assert game.waiter(0).finger_on is None
