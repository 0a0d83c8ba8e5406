// A press on a token is a tap, a flick that flips it, or a drag that carries it to a card.

/** @import { Hand } from "./hand.js" */

import { useRef } from "../../vendor/hooks.js";

/** A thumb wanders this far in a mere tap. */
const TAP_PX = 12;
/** Beyond this many of its own widths, a token is being carried. */
const FLICK_WIDTHS = 1;

/** @param {Hand} hand */
export function useDragging(hand) {
  const carried = useRef(/** @type {HTMLElement | null} */ (null));
  const press = useRef({ token: "", x: 0, y: 0, gesture: "tap" });

  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  function onPointerMove({ currentTarget: spot, pointerId, clientX, clientY }) {
    if (!spot.hasPointerCapture(pointerId)) return;
    const { token, x, y, gesture } = press.current;
    const distance = Math.hypot(clientX - x, clientY - y);
    if (gesture !== "carry" && distance > TAP_PX) {
      const carries = distance > FLICK_WIDTHS * spot.offsetWidth;
      press.current.gesture = carries ? "carry" : "flick";
      if (carries && hand.holding?.id !== token) hand.use("grab", token);
    }
    // Straight to the element: rendering the table for each move would make the token lag.
    if (press.current.gesture === "carry" && carried.current?.parentElement) {
      const { left, top } = carried.current.parentElement.getBoundingClientRect();
      carried.current.style.translate = `${clientX - left}px ${clientY - top}px`;
      carried.current.hidden = false;
    }
  }

  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  function onPointerUp({ currentTarget: spot, pointerId, clientX, clientY }) {
    if (!spot.hasPointerCapture(pointerId)) return;
    const { token, gesture } = press.current;
    if (gesture === "flick") hand.use("flip", token);
    if (gesture !== "carry" || hand.holding?.id !== token) return;
    const card = document.elementFromPoint(clientX, clientY)?.closest("[data-customer]");
    const customer = card?.getAttribute("data-customer");
    if (!customer) hand.drop();
    else hand.place(customer === "guest" ? customer : Number(customer));
  }

  function onLostPointerCapture() {
    if (carried.current) carried.current.hidden = true;
  }

  return {
    /** The element that follows the pointer. */
    carried,
    /** The handlers for a token's button. @param {string} token @param {() => void} onTap */
    on: (token, onTap) => ({
      /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
      onPointerDown({ currentTarget, pointerId, button, clientX: x, clientY: y }) {
        press.current = { token, x, y, gesture: "tap" };
        if (button === 0) currentTarget.setPointerCapture(pointerId);
      },
      onPointerMove,
      onPointerUp,
      onLostPointerCapture,
      /** A drag ends in a click too. A key's click has no `detail`. @param {MouseEvent} event */
      onClick: ({ detail }) => (!detail || press.current.gesture === "tap") && onTap(),
    }),
  };
}
