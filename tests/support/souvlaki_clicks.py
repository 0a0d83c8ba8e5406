"""Plays Souvlaki Wars in a browser as a keen beginner would, by what the page offers."""

from itertools import cycle, islice

from playwright.sync_api import expect

EAGERNESS = [
    "Target: ",
    "Play it",
    "Serve: ",
    "Discard: ",
    "Play: ",
    "Pick: ",
    "Choose: ",
    "Keep them",
    "Buy ",
    "Done",
    "No event",
    "End service",
]

BUTTONS = ".sw button:enabled"
_OFFERED = f"""[...document.querySelectorAll("{BUTTONS}")]
  .map((button) => button.ariaLabel ?? button.textContent)"""


def best_button(evaluate):
    """The place and name of the button to press, or None when it is not this player's turn."""
    offered = list(enumerate(evaluate(_OFFERED)))
    return next(
        (each for start in EAGERNESS for each in offered if each[1].startswith(start)), None
    )


def play(visitors, until=None):
    """Plays to the end, or until a button that starts so. Returns whose button that is."""
    for mover in islice(cycle(visitors), 2000):
        while best := best_button(mover.page.evaluate):
            place, name = best
            if until and name.startswith(until):
                return mover
            mover.page.locator(BUTTONS).nth(place).click()
            expect(mover.page.locator(".sw")).to_have_attribute("aria-busy", "false")
        if mover.page.locator(".result").count():
            return None
    raise AssertionError("the game never ended")
