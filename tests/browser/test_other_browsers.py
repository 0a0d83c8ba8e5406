"""Browsers that translate the page, or are too old for it."""

from playwright.sync_api import expect

from tests.support.souvlaki_clicks import play

# Does what Chrome's translator does to a page, now and whenever new text appears.
TRANSLATE = """() => {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((each) => each.data.trim())) {
      if (text.parentElement.closest("font, svg")) continue;
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).textContent = text.data;
      text.replaceWith(font);
    }
  };
  translate();
  const everything = { subtree: true, childList: true, characterData: true };
  new MutationObserver(translate).observe(document.body, everything);
}"""


def test_a_translated_page_keeps_up_with_the_game(visitor, new_game):
    game = new_game("souvlaki-wars", bots=["standard"], options={"max_rounds": 2})
    mary = visitor().join(game["invite_url"])
    plain = mary.another_tab().open(f"game={game['id']}")
    mary.sees("Your turn")
    mary.page.evaluate(TRANSLATE)

    for until in ("Pick", "End service", None):
        play([mary], until)
        main = mary.page.locator("main")
        version = main.get_attribute("data-version")
        expect(plain.page.locator("main")).to_have_attribute("data-version", version)
        expect(main).to_have_text(plain.page.locator("main").text_content())
        assert main.locator("font").count()


def test_a_browser_that_is_too_old_is_told_so(visitor):
    mary = visitor()
    mary.page.add_init_script("delete Array.prototype.toSorted")
    mary.open().sees("This browser is too old")
    mary.sees("Safari or iOS 16.5")
    mary.inspect("too-old")


def test_a_page_whose_script_does_not_arrive_says_so(visitor):
    mary = visitor()
    mary.page.route("**/routes.js", lambda route: route.abort())
    mary.open().sees("The page did not load")
