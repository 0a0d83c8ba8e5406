import pytest

from domain.games.kitchen_rush.state import Target
from tests.domain.games.kitchen_rush.scenes import (
    BURGER,
    CAKE,
    CRITIC,
    DEMANDING,
    SWEET,
    VIP,
    WITH_ICE_CREAM,
    Kitchen,
    guest,
    in_shift,
)

SUNDAE = guest(BURGER, sundae=True)


def outcome(kitchen, **fields):
    kitchen.arrange(shift=4, **fields).end_shift()
    return kitchen.result.reason


def share_of(seat):
    """Exactly what scenario 6 asks of a player."""
    plain = (guest(BURGER, seat), guest(BURGER, seat, sundae=True), guest(SWEET, seat, sundae=True))
    return (*plain, guest(WITH_ICE_CREAM, seat), guest(VIP, seat))


@pytest.mark.parametrize(("goal", "coins"), [("normal", 8), ("challenge", 10)])
def test_scenario_1_is_won_as_soon_as_the_coins_are_there_after_salaries(goal, coins):
    short, enough = (in_shift(1, goal=goal, coins=12 + n) for n in (coins - 1, coins))
    short.end_shift()
    enough.end_shift()
    assert short.result is None
    assert (enough.result.reason, enough.result.winners) == ("goal_reached", (0, 1))


def test_no_other_scenario_is_won_early():
    kitchen = in_shift(3, reputation=30, coins=100)
    for _ in range(3):
        kitchen.end_shift()
        assert kitchen.result is None
        kitchen.all_ready()
    kitchen.end_shift()
    assert kitchen.result.reason == "goal_reached"


@pytest.mark.parametrize(
    ("scenario", "enough"),
    [
        (2, [guest(DEMANDING)] * 5 + [guest(BURGER)] * 9),
        (4, [guest(CAKE), guest(SWEET)] * 4 + [guest(BURGER)] * 6),
        (5, [SUNDAE] * 8),
        (7, [guest(CRITIC)] * 2 + [SUNDAE] * 6),
    ],
)
def test_the_goal_needs_every_one_of_its_guests(scenario, enough):
    def ending(guests):
        return outcome(in_shift(scenario, reputation=14), guests=tuple(guests))

    assert ending(enough) == "goal_reached"
    assert ending(enough[:-1]) == ending([guest(VIP), *enough[1:]]) == "goal_missed"


def test_a_dish_with_ice_cream_is_not_a_sundae():
    kitchen = in_shift().hold(WITH_ICE_CREAM, done=True)
    kitchen.end_shift()
    assert Target("sundaes", None, need=6, have=0) in kitchen.view().goal.targets


def test_in_scenario_6_each_player_needs_their_own_guests():
    assert outcome(in_shift(6), guests=share_of(0) + share_of(1)) == "goal_reached"
    assert outcome(in_shift(6), guests=share_of(0) * 2 + share_of(1)[1:]) == "goal_missed"


def test_in_scenario_6_a_guest_counts_only_for_their_exact_reputation():
    targets = in_shift(6).arrange(guests=(guest(VIP, 1), guest(VIP, 1))).view().goal.targets
    assert [target for target in targets if target.have] == [Target("two_star_guests", 1, 1, 2)]


@pytest.mark.parametrize(("coins", "reason"), [(23, "goal_reached"), (22, "goal_missed")])
def test_the_combined_game_counts_coins_after_salaries(coins, reason):
    kitchen = Kitchen(mode="combined").all_ready().seat()
    assert outcome(kitchen, coins=coins, reputation=10, guests=(SUNDAE,) * 6) == reason


def test_an_unpaid_salary_loses_even_with_the_goal_in_hand():
    assert outcome(in_shift(3, reputation=30, coins=11)) == "salary_unpaid"


@pytest.mark.parametrize(("scenario", "have"), [(1, 0), (3, 30)])
def test_a_game_lost_to_salaries_has_no_coins_towards_its_goal_and_has_not_reached_it(
    scenario, have
):
    kitchen = in_shift(scenario, reputation=30 * (scenario > 1), coins=11)
    kitchen.end_shift()
    goal = kitchen.view().goal
    assert ([target.have for target in goal.targets], goal.reached) == ([have], False)


def test_a_retry_after_unpaid_salaries_counts_its_coins_again():
    kitchen = Kitchen().all_ready()
    assert kitchen.end_shift().outcome == "salary_unpaid"
    assert kitchen.view().goal.targets[0].have == kitchen.state.coins == 8
