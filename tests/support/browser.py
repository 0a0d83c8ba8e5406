"""A person at a browser, who does things by what the page calls them."""

import os
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 720}
SMALL_PHONE = {"width": 375, "height": 553}
PHONE_ON_ITS_SIDE = {"width": 740, "height": 340}
SIZES = [SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, DESKTOP]

_SERIOUS_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""

# Names the elements that are not wholly in the window, or that a scrolling box cuts off.
_OUT_OF_SIGHT = """(elements) => elements.filter((element) => {
  const box = element.getBoundingClientRect();
  const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflow !== "visible") frames.push(outer.getBoundingClientRect());
  }
  return !box.width || !box.height || frames.some((frame) =>
    box.left < frame.left - 2 || box.right > frame.right + 2 ||
    box.top < frame.top - 2 || box.bottom > frame.bottom + 2);
}).map((element) => element.ariaLabel || element.textContent || element.outerHTML)"""
_IN_PLAY = ":is(button, label, [role=timer], [role=meter], .sw-card, .pd-plate, .kr-pieces):visible"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    """One browser profile with one tab. `faults` gathers what no page may ever do."""

    def __init__(self, browser, url, name, size):
        self.url, self.name = url, name
        touch = size != DESKTOP
        self.context = browser.new_context(viewport=size, has_touch=touch, reduced_motion="reduce")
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

    def tap(self, x, y, times=1):
        """Touch a point of the screen, whatever is there by then."""
        for _ in range(times):
            self.page.touchscreen.tap(x, y)

    def swipe(self, start, end):
        """Draw a finger from one point to another."""
        devtools = self.context.new_cdp_session(self.page)
        for step in range(9):
            x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
            touch = {
                "type": "touchMove" if step else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            devtools.send("Input.dispatchTouchEvent", touch)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        devtools.detach()

    def has_in_sight(self, screen, *needed, everything=True):
        """At each size, with no scrolling, these are in sight, as is all else in play."""
        page, size = self.page, self.page.viewport_size
        for each in SIZES:
            page.set_viewport_size(each)
            name = "{screen}-{width}x{height}".format(screen=screen, **each)
            if folder := os.environ.get("SHORTORDER_SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{name}.png")
            assert all(locator.count() for locator in needed), f"{name} lacks something"
            rest = [page.locator(f".board {_IN_PLAY}")] if everything else []
            lost = [x for part in (*needed, *rest) for x in part.evaluate_all(_OUT_OF_SIGHT)]
            assert not lost, f"out of sight on {name}: {lost}"
        page.set_viewport_size(size)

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
