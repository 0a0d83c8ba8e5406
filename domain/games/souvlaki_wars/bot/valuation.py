"""What money, reputation and a line of customers are worth to a seat, in one currency."""

from domain.games.souvlaki_wars.pieces.cards import Food, FoodCard
from domain.games.souvlaki_wars.pieces.line import Customer, Line, walk_out_penalty
from domain.games.souvlaki_wars.rules.victory import TARGET
from domain.games.souvlaki_wars.state import Player
from domain.values import Value

FOOD = 0.35
"""About what one food costs to replace."""
SECOND_CHANCE = 0.6
"""How often a customer who is kept waiting gets served in the next round."""


class Outlook(Value, frozen=True):
    """A seat's prices for a coin and a point of reputation, and the food it can serve."""

    coin: float
    fame: float
    dirt: int
    larder: tuple[Food, ...] | None
    """None for a rival, whose cards are hidden."""
    cards: int

    def takings(self, customer: Customer) -> float:
        reputation = max(0, customer.reputation - self.dirt)
        gain = self.coin * (customer.money + customer.tip) + self.fame * reputation
        return gain - FOOD * len(customer.order)

    def neglect(self, customer: Customer) -> float:
        """Estimate the value of leaving this customer unserved this round."""
        walk_out = -self.fame * walk_out_penalty(customer)
        if customer.anxious:
            return walk_out
        chance = SECOND_CHANCE * 0.8 ** len(customer.order)
        return (
            chance * (self.takings(customer) - self.coin * customer.tip)
            + (1 - chance) * walk_out / 2
        )

    def line(self, line: Line) -> float:
        served = self.reach(line)
        return sum(map(self.takings, line[:served])) + sum(map(self.neglect, line[served:]))

    def reach(self, line: Line) -> int:
        """Count the customers who can be served, from the front of the line."""
        if self.larder is None:
            return _likely_reach(line, self.cards)
        left = list(self.larder)
        for position, customer in enumerate(line):
            for food in customer.order:
                if food not in left:
                    return position
                left.remove(food)
        return len(line)


def _likely_reach(line: Line, cards: int) -> int:
    foods = 1.3 * cards
    for position, customer in enumerate(line):
        foods -= len(customer.order)
        if foods < 0:
            return position
    return len(line)


def outlook(player: Player, hand: tuple[FoodCard, ...] | None) -> Outlook:
    """Price money and reputation: whichever is further from the target is worth more."""
    money_gap = max(0, TARGET - player.net_money) + 3
    fame_gap = max(0, TARGET - player.reputation) / 2 + 3
    coin = 2 * money_gap / (money_gap + fame_gap)
    larder = None if hand is None else player.counter + foods_of(hand)
    return Outlook(coin, (2 - coin) * 0.8, player.dirt, larder, player.food_count)


def foods_of(cards: tuple[FoodCard, ...]) -> tuple[Food, ...]:
    return tuple([food for card in cards for food in card.foods])
