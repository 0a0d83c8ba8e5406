"""A whole state from a view, for bots that search."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from domain.games.panic_diner.content import Content
from domain.games.panic_diner.options import GameTerms
from domain.games.panic_diner.pieces import Challenge, Colour, DishId, Token, TokenId
from domain.games.panic_diner.pieces.matching import max_matching
from domain.games.panic_diner.state import State
from domain.games.panic_diner.state.opening import opening, token_entries
from domain.games.panic_diner.view import View


def imagine(view: View, terms: GameTerms, rng: Random) -> State:
    box = opening(terms)
    in_sight = replace(
        box,
        day=view.day,
        phase=view.phase,
        ends_at_ms=view.ends_at_ms,
        challenge=view.challenge,
        past_challenges=view.past_challenges,
        appointed=view.appointed,
        spoiled=view.spoiled,
        cat=view.cat,
        stars_left=view.stars_left,
        awards=view.awards,
        table={token.id: token for token in view.table},
        players=view.players,
        guest_plates=view.guest_plates,
        washer=view.washer,
        washed=view.washed,
    )
    seen = set(in_sight.cards_in_sight())
    stack = [card for card in box.stack if card not in seen]
    face_down = tuple(
        stack.pop(rng.randrange(len(stack))) if waiter.has_face_down_card else None
        for waiter in view.players
    )
    return replace(
        in_sight,
        stack=tuple(stack),
        face_down=face_down,
        challenge_stack=_unplayed(box.challenge_stack, (*view.past_challenges, view.today)),
        unseen=_undersides(in_sight.tokens(), terms.content, rng),
    )


def _unplayed(cards: tuple[Challenge, ...], played: Iterable[str | None]) -> tuple[Challenge, ...]:
    to_remove = Counter(played)
    unplayed = []
    for card in cards:
        if to_remove[card.id]:
            to_remove[card.id] -= 1
        else:
            unplayed.append(card)
    return tuple(unplayed)


def _undersides(tokens: Iterable[Token], content: Content, rng: Random) -> dict[TokenId, DishId]:
    """Pair the tokens off with the pack's at random, each with one that bears its known faces."""
    printed = token_entries(content)
    bearing: defaultdict[tuple[Colour, DishId, DishId | None], list[int]] = defaultdict(list)
    for number in rng.sample(range(len(printed)), len(printed)):
        colour, (one, other) = printed[number].colour, printed[number].faces
        for up, down in ((one, other), (other, one), (one, None), (other, None)):
            bearing[colour, up, down].append(number)

    shuffled = list(tokens)
    rng.shuffle(shuffled)
    pairs = max_matching([bearing[token.colour, token.dish, token.underside] for token in shuffled])
    undersides = {
        token.id: next(dish for dish in printed[pairs[index]].faces if dish != token.dish)
        for index, token in enumerate(shuffled)
        if token.underside is None
    }
    return dict(sorted(undersides.items()))
