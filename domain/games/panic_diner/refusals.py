"""Why an action is not allowed now."""

from domain.errors import Refusal


class GameRefusal(Refusal):
    DAY_NOT_STARTED = "The day has not started. Send `ready`."
    DAY_UNDER_WAY = "The briefing is over until tomorrow."
    NOT_TODAY = "Today's challenge does not call for that."
    ROLE_NOT_APPOINTED = "Today's event names a role. `appoint` a seat before the last `ready`."
    NO_SUCH_SEAT = "Name a seat of this game."

    NO_SUCH_TOKEN = "Name a token that the view shows."
    TOKEN_TAKEN = "That token is not there any more. Look for another."
    HAND_FULL = "You have only one hand. Place or drop the token in it first."
    HAND_EMPTY = "Grab a token first."
    NO_CARD = "That seat has no visitor until tomorrow."
    NOT_YOUR_CARD = "You do not serve that card today."
    NO_MATCHING_PLATE = "No empty plate of that order takes this token. Drop it."
    NOT_ON_YOUR_CARD = "You can take a token back only from your own card or the guest's."
    ORDER_NOT_FULL = "Fill every plate of your order first."
    NO_STARS_LEFT = "Every star is taken. The day ends on the last shout."

    ALREADY_WASHING = "Finish or drop the card that you are washing first."
    CARD_TAKEN = "That card is not in the washer. Pick another."
    NOT_WASHING = "Pick a dirty card first."
    WRONG_COLOUR = "The card that you are washing has no bare plate of that colour."

    NOT_YOUR_ROLE = "Only the appointed seat may serve that plate today."
    ROLE_MUST_SERVE = "The last star waits until the appointed seat has completed an order."
    EXTRA_NEEDED = "It is Happy Hour: add one more token of a dish that is in the order."
    COMPLIMENT_NEEDED = "It is Valentine's Day: exchange compliments with another full card."
    PARTNER_NOT_READY = "Compliment another seat, whose card is full too."
    ALREADY_COMPLIMENTED = "Wait for that seat to return your compliment."
    NO_SHOUT_OWED = "Shout straight after you complete an order."
    DISHES_NOT_DONE = "The inspector withholds the last star while a dirty card can be washed."
    OUT_OF_ORDER = "It is a tasting menu: fill the card's first empty plate."
    STARS_NOT_SHARED = "Tips are shared: wait until no colleague has fewer stars than you."
    UNDERSIDE_NOT_SEEN = "The critic wants both sides checked. Flip that token first."
    UNDER_THE_CAT = "The cat is asleep on that token. Look for another, or wait until it moves."
