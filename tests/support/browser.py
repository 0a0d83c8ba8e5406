"""A person at a browser, who does things by what the page calls them."""

import os
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}

_SERIOUS_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


class Visitor:
    """One browser profile with one tab. `faults` gathers what no page may ever do."""

    def __init__(self, browser, url, name, size):
        self.url, self.name = url, name
        self.context = browser.new_context(viewport=size, reduced_motion="reduce")
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", self._hear)

    def _hear(self, message):
        # A breach of the Content-Security-Policy, as any request to another host is, arrives here.
        # So does every refusal and dropped connection, which the client handles.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    @property
    def game_id(self):
        return self.page.url.partition("game=")[2].partition("&")[0]

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/#{fragment}")
        return self

    def button(self, name):
        """A string is the whole name; a pattern may match part of it."""
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def join(self, invite_url):
        self.page.goto(invite_url)
        self.page.get_by_label("Your name").fill(self.name)
        self.click("Join the game")
        expect(self.button("Join the game")).to_be_hidden()
        return self

    def say(self, text):
        self.page.get_by_label("Message").fill(text)
        self.click("Send")

    def inspect(self, screen):
        """The screen as it stands passes axe-core, and fits a phone and a desktop."""
        page, size = self.page, self.page.viewport_size
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        findings = page.evaluate(_SERIOUS_FINDINGS)
        assert not findings, findings
        for device, each in (("phone", PHONE), ("desktop", DESKTOP)):
            page.set_viewport_size(each)
            if folder := os.environ.get("SHORTORDER_SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{screen}-{device}.png", full_page=True)
            width = page.evaluate("document.documentElement.scrollWidth")
            assert width <= each["width"], f"{screen} is {width} px wide on a {device}"
        page.set_viewport_size(size)
