"""The reference and the guides. Drawing the reference is slow, so one test does it all."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.server import ServerProcess


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Under a path prefix, which no request may leave."""
    database = f"sqlite:///{tmp_path_factory.mktemp('site')}/games.db"
    with ServerProcess(database, "--root-path", "/games") as server:
        yield server


def look_up(page, words):
    page.keyboard.press("Control+k")
    search = page.locator("[role=dialog] [role=search]")
    search.locator("input").fill(words)
    page.locator("[role=option]").first.click()


def send(page, operation, game_id=None, token=None):
    """Sends the operation's example from its form, and gives the answer."""
    look_up(page, operation)
    section = page.locator("section", has=page.locator(f"h3:has-text('{operation}')")).last
    expect(section).to_contain_text("curl")
    section.get_by_text("Test Request").click()
    form = page.locator("[aria-label='API Client']")
    if game_id:
        form.get_by_role("row", name="Include id in").get_by_label("Value").fill(game_id)
    if token:
        form.get_by_label("Bearer Token").fill(token)
    with page.expect_response("**/v1/**") as answer:
        form.get_by_role("button", name="Send post request").click()
    assert answer.value.ok, answer.value.text()
    form.get_by_role("button", name="Close Client").click()
    return answer.value.json()


def test_a_newcomer_searches_and_plays_from_the_reference_with_no_other_host(visitor, site):
    page, asked = visitor().page, []
    page.set_default_timeout(90_000)
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/games/docs")
    page.get_by_text("A referee for restaurant board games").wait_for()

    game_id = send(page, "Create game")["id"]
    token = send(page, "Join game", game_id)["token"]
    assert send(page, "Act", game_id, token)["events"][0]["type"] == "owner_chosen"

    look_up(page, "SouvlakiWarsOwnerChosenEvent")
    example = page.locator("details", has_text='"type": "owner_chosen"').last
    example.locator("summary").click()
    expect(example.locator("pre")).to_be_visible()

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
