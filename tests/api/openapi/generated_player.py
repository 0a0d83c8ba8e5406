"""Run beside a client that openapi-python-client made: some moves of each ruleset."""

import sys
from random import Random

from short_order_client import AuthenticatedClient, Client, models
from short_order_client.api.games import create_game
from short_order_client.api.play import act, get_game, list_steps
from short_order_client.api.rulesets import get_house_content, list_rulesets
from short_order_client.api.seats import join_game

MOVES = 15

url, rng = sys.argv[1], Random(1)
anybody = Client(url)
for ruleset in list_rulesets.sync(client=anybody).rulesets:
    prefix = ruleset.id.value.title().replace("-", "")
    body = getattr(models, f"{prefix}NewGame")(
        ruleset=ruleset.id.value,
        players=2,
        bots=[models.BotName.STANDARD],
        clock=models.ClockSettings(mode=models.ClockSettingsMode.STEPPED),
        content=get_house_content.sync(ruleset.id.value, client=anybody),
        seed=1,
    )
    assert isinstance(body.content, getattr(models, f"{prefix}Content"))
    created = create_game.sync(client=anybody, body=body)
    invitation = models.NewSeat(invite_code=created.invite_code)
    token = join_game.sync(created.id, client=anybody, body=invitation).token
    seat = AuthenticatedClient(url, token=token)
    for _ in range(MOVES):
        game = get_game.sync(created.id, client=seat, until=models.GetGameUntil.TURN)
        move = models.NewAction(rng.choice(game.legal_actions))
        assert isinstance(act.sync(created.id, client=seat, body=move), models.Acted)
    assert len(list_steps.sync(created.id, client=seat).steps) > MOVES
    refusal = act.sync(created.id, client=anybody, body=move)
    assert refusal.code is models.ProblemCode.TOKEN_REQUIRED
    print(type(game.view).__name__)
