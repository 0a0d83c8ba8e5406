import os
import subprocess
import sys
from pathlib import Path

import httpx

from shortorder import Client
from tests.support.players import ADMIN_KEY
from tests.support.server import ServerThread, eventually, free_port

CLUB = Path(__file__).parents[2] / "examples" / "club.py"
SECRET = "whsec_" + "c2VjcmV0" * 4


def test_the_club_tells_each_member_of_their_turn_and_refuses_a_forged_webhook(tmp_path):
    port, log = free_port(), tmp_path / "club.log"
    hook = f"http://127.0.0.1:{port}/"
    settings = {"admin_key": ADMIN_KEY, "webhook_url": hook, "webhook_secret": SECRET}
    env = os.environ | {"SHORTORDER_ADMIN_KEY": ADMIN_KEY, "SHORTORDER_WEBHOOK_SECRET": SECRET}
    with ServerThread(f"sqlite:///{tmp_path}/games.db", **settings) as server, log.open("w") as out:
        club = subprocess.Popen([sys.executable, CLUB, server.url, str(port)], env=env, stdout=out)
        try:
            eventually(lambda: "your turn" in log.read_text())
            *welcomes, told = (
                line.replace(",", "").split() for line in log.read_text().splitlines()
            )
            tokens = {words[0]: words[-1] for words in welcomes}
            with Client(server.url, token=tokens.pop(told[0])) as member:
                [game] = member.games(player="me", waiting=True)["games"]
                seat = member.seat(game["id"])
                while legal_actions := seat.snapshot()["legal_actions"]:
                    seat.act(legal_actions[0])
            [rival] = tokens
            eventually(lambda: f"{rival}, it is your turn in {[game['id']]}" in log.read_text())
            assert httpx.post(hook, json={"type": "turn_started"}).status_code == 401
        finally:
            club.kill()
            club.wait()
