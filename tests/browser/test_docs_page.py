"""The reference and the guides. Drawing the reference is slow, so one test does it all.

It finds controls by selector, because finding them by role is slow on so large a page.
"""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.forked import ForkedServer


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Under a path prefix, which no request may leave."""
    database = f"sqlite:///{tmp_path_factory.mktemp('site')}/games.db"
    with ForkedServer(database, "--root-path", "/games") as server:
        yield server


def look_up(page, words):
    page.keyboard.press("Control+k")
    search = page.locator("[role=dialog] [role=search]")
    search.locator("input").fill(words)
    page.locator("[role=option]").first.click()


def send(section, game_id):
    """Sends an operation's example from its form, and gives the answer."""
    page = section.page
    section.get_by_text("Test Request").click()
    form = page.locator("[aria-label='API Client']")
    form.locator("tr:has([aria-label='Include id in request'])").get_by_label("Value").fill(game_id)
    with page.expect_response("**/v1/**") as answer:
        form.locator("button:visible", has_text="Send post request").first.click()
    form.locator("button", has_text="Close Client").first.click()
    return answer.value.json()


def test_a_newcomer_sends_a_request_and_searches_with_no_other_host(visitor, site, new_game):
    page, asked = visitor().page, []
    page.set_default_timeout(90_000)
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/games/docs#tag/seats/POST/v1/games/{{id}}/seats")

    joining = page.locator("section", has=page.locator("h3:has-text('Join game')")).last
    joining.locator("pre", has_text=f"curl '{site.url}/games/v1/games/").first.wait_for()
    seated = send(joining, new_game("souvlaki-wars", open=True)["id"])
    assert seated["game"]["seats"][0]["name"] == "Mary"

    look_up(page, "SouvlakiWarsOwnerChosenEvent")
    example = page.locator("details", has_text='"type": "owner_chosen"').last
    example.locator("summary").click()
    example.locator("pre").wait_for()

    look_up(page, "nginx")
    page.locator("a[href='docs/deployment#nginx']").click()
    expect(page.locator("h2#nginx")).to_be_in_viewport()
    assert [url for url in asked if not url.startswith(f"{site.url}/games/")] == []


def test_a_page_of_rules_is_accessible_and_fits_a_phone(visitor, site):
    reader = visitor(size=PHONE)
    reader.page.goto(f"{site.url}/games/docs/api")
    reader.page.get_by_role("main").get_by_role("link", name="Panic Diner").first.click()
    expect(reader.page.get_by_role("heading", level=1)).to_have_text("Panic Diner")
    reader.inspect("rules")
