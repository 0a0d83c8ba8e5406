import sys

from shortorder import Client


def choose(view, legal_actions, rng):
    eager = [each for each in legal_actions if each["type"] not in ("pass", "dismiss_customer")]
    return rng.choice(eager or legal_actions[-1:])


if __name__ == "__main__":
    client = Client(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000")
    game = client.create("souvlaki-wars", players=2, bots=["standard"])
    seat = client.join(game["id"], name="Ada", invite_code=game["invite_code"])
    print(seat.play(choose))
