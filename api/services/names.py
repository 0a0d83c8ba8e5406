"""Tell a name that shows nothing from one in any script."""

import re
import unicodedata

_INVISIBLE_CATEGORIES = ("Zs", "Zl", "Zp", "Cc", "Cf")
_OTHER_INVISIBLE = re.compile(
    # The rest of Unicode's Default_Ignorable_Code_Point: fillers, joiners and variation selectors.
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff"
    # The blank Braille cell, and the null notehead.
    "\u2800\U0001d159]"
)


def visible(name: str | None) -> str | None:
    """Return the name as it is, or None if no character of it shows."""
    rest = _OTHER_INVISIBLE.sub("", name or "")
    return name if any(unicodedata.category(x) not in _INVISIBLE_CATEGORIES for x in rest) else None
