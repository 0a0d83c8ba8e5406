from tests.support.browser import PHONE
from tests.support.server import ServerThread


def test_under_a_prefix_a_friend_joins_by_the_qr_code_and_nothing_is_asked_outside(
    visitor, tmp_path
):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", root_path="/games") as server:
        url, asked = f"{server.url}/games", []
        mary, nick = visitor("Mary", url=url), visitor("Nick", PHONE, url)
        # The server also answers without the prefix, where a proxy would not.
        mary.page.on("request", lambda request: asked.append(request.url))
        mary.page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        mary.open()
        mary.page.get_by_role("link", name="Play Souvlaki Wars").click()
        mary.page.get_by_label("Your name").fill("Mary")
        mary.page.get_by_role("group", name="Players").get_by_label("2").check()
        mary.page.get_by_role("group", name="bots").get_by_label("0").check()
        mary.click("Create and invite 1 friend")
        nick.join(mary.scan("Invite link"))
        mary.sees("Nick sat down.")
        assert nick.page.url.startswith(f"{url}/#")
        assert [each for each in asked if not each.startswith(f"{url}/")] == []
