"""Listens to a page in place of its loudspeaker."""

# A note, in hertz, that no other sound has.
_SIGNATURES = {"turn": 523, "star": 1319, "sand": 330, "tick": 880}

_RECORD_NOTES = """() => {
  window.notes = [];
  OscillatorNode.prototype.start = function () { notes.push(this.frequency.value); };
  OscillatorNode.prototype.stop = () => {};
}"""


def listen(page):
    """Returns a function that counts how often a sound has been played since."""
    page.evaluate(_RECORD_NOTES)
    return lambda sound: page.evaluate("notes").count(_SIGNATURES[sound])
