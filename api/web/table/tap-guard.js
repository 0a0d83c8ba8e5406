// Keeps a tap from landing on something other than what it was aimed at.

import { withdrawQuestion } from "../ui/ask.js";
import { useEffect, useState } from "../vendor/hooks.js";

const DOUBLE_TAP_MS = 400;
const SETTLE_MS = 1500;

/** Drops the second half of a double tap if the button that took the first has made way. */
export function useDoubleTapGuard() {
  useEffect(() => {
    /** @type {{ button: Element, box: DOMRect, at: number } | null} */
    let first = null;
    let touching = false;

    /** @param {PointerEvent} event */
    function onPointerDown({ pointerType }) {
      touching = pointerType === "touch";
    }

    /** @param {MouseEvent} click */
    function onClick(click) {
      const { target, detail, timeStamp: at } = click;
      // A key's click has no `detail`.
      if (!detail || !(target instanceof Element)) return;
      const button = target.closest("button");
      // Not every phone counts taps in `detail`.
      const second = first && (touching ? at - first.at < DOUBLE_TAP_MS : detail > 1);
      if (first && second && button !== first.button && isWithin(first.box, click)) {
        click.preventDefault();
        click.stopPropagation();
      } else {
        first = button && { button, box: button.getBoundingClientRect(), at };
      }
    }

    const removal = new AbortController();
    const options = { capture: true, signal: removal.signal };
    addEventListener("pointerdown", onPointerDown, options);
    addEventListener("click", onClick, options);
    return () => removal.abort();
  }, []);
}

/** @param {DOMRect} box @param {MouseEvent} click */
const isWithin = ({ left, right, top, bottom }, { clientX: x, clientY: y }) =>
  left <= x && x <= right && top <= y && y <= bottom;

/**
 * Whether a break in play began only a moment ago, so that a tap is still meant for what it replaced.
 * @param {string | undefined} name of the break, if there is one
 */
export function useSettling(name) {
  const [settled, setSettled] = useState(name);
  useEffect(() => {
    if (name === settled) return;
    withdrawQuestion();
    const timer = setTimeout(() => setSettled(name), name ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [name]);
  return Boolean(name) && name !== settled;
}
