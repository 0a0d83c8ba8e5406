"""Controls are found by class, because finding them by role is slow on so large a page."""

import json

from playwright.sync_api import expect


def unfold(page, operation):
    block = page.locator(f".opblock[id$='-{operation}']")
    block.locator(".opblock-summary-control").click()
    return block


def execute(block, **parameters):
    """Presses the button, with the prefilled example, and gives the answer."""
    for name, value in parameters.items():
        block.locator(f"tr[data-param-name='{name}'] input").fill(value)
    with block.page.expect_response("**/v1/**") as answer:
        block.locator("button.execute").click()
    status = block.locator(".live-responses-table tbody .response-col_status")
    expect(status).to_have_text(str(answer.value.status))
    assert answer.value.ok, answer.value.text()
    return answer.value.json()


def authorize(page, token):
    page.locator(".scheme-container button.authorize").click()
    form = page.locator(".auth-container", has_text="bearer").first
    form.locator("input").fill(token)
    form.locator("button.authorize").click()
    form.locator("button.btn-done").click()


def test_a_newcomer_creates_joins_and_plays_from_the_docs_page_with_no_other_host(visitor, site):
    # The badge is left out for 127.0.0.1 and localhost anyway, so the setting is checked as well.
    page = visitor().page
    assert '"validatorUrl": null' in page.goto(f"{site.url}/docs").text()

    game_id = execute(unfold(page, "create_game"))["id"]
    authorize(page, execute(unfold(page, "join_game"), id=game_id)["token"])
    acting = unfold(page, "act")
    first = execute(acting, id=game_id)

    reading = unfold(page, "get_game")
    reading.locator("tr[data-param-name='until'] select").select_option("turn")
    game = execute(reading, id=game_id)
    acting.locator("textarea").fill(json.dumps({"action": game["legal_actions"][0]}))
    assert execute(acting)["version"] > first["version"]

    page.locator(".models-control").click()
    view = page.locator("#model-PanicDinerView")
    view.locator("button").first.click()
    expect(view).to_contain_text("stars_left")
