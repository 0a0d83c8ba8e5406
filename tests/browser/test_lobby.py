import re

from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_a_host_picks_a_game_and_a_friend_joins_by_the_link(visitor):
    mary, nick = visitor("Mary").open(), visitor("Nick", PHONE)
    mary.sees("Nobody is looking for players")
    mary.inspect("home")

    mary.page.get_by_role("link", name="Play Souvlaki Wars").click()
    mary.page.get_by_label("Your name").fill("Mary")
    mary.page.get_by_role("group", name="Players").get_by_label("3").check()
    mary.page.get_by_role("group", name="bots").get_by_label("1").check()
    mary.page.get_by_label("Event cards").uncheck()
    mary.inspect("new-game")
    mary.click("Create and invite 1 friend")

    mary.sees("Waiting for 1 more player")
    expect(mary.page.get_by_role("img", name="Invite link as a QR code")).to_be_visible()
    mary.inspect("lobby")
    nick.join(mary.page.get_by_role("textbox", name="Invite link").input_value())

    mary.sees("Nick sat down.")
    mary.sees("Your move")
    nick.sees("Waiting for Mary")
    mary.inspect("generic")
    mary.open()
    mary.sees("Your move")
    mary.page.get_by_role("link", name="Resume Souvlaki Wars").click()
    expect(mary.button(re.compile("Choose.*express", re.I))).to_be_visible()
