import { Icon } from "../art/icons.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { html } from "./html.js";

const SHOWN_MS = 5000;

/** @typedef {{ text: string, kind: "news" | "trouble" | "chat" }} Toast */

/** @type {((toast: Toast) => () => void) | undefined} */
let show;

/** A line that shows for a moment, or until the result is called. @param {string} text @param {Toast["kind"]} [kind] */
export const toast = (text, kind = "news") => show?.({ text, kind });

/** @param {unknown} error */
export const toastTrouble = (error) =>
  toast(error instanceof Error ? error.message : String(error), "trouble");

const ICONS = /** @type {const} */ ({ news: "check", trouble: "warning", chat: "chat" });

export function Toasts() {
  const [toasts, setToasts] = useState(/** @type {Toast[]} */ ([]));
  const rack = useRef(/** @type {HTMLElement | null} */ (null));
  show = (fresh) => {
    setToasts((shown) => [...shown.filter(({ kind }) => kind !== fresh.kind), fresh]);
    const withdraw = () => setToasts((shown) => shown.filter((each) => each !== fresh));
    setTimeout(withdraw, SHOWN_MS);
    return withdraw;
  };
  // Only the newest popover is drawn above an open dialog.
  useLayoutEffect(() => {
    rack.current?.togglePopover?.(false);
    rack.current?.togglePopover?.(true);
  }, [toasts]);
  return html`
    <div class="toasts" popover="manual" ref=${rack}>
      ${toasts.map(
        ({ text, kind }) => html`
          <p key=${text} class="toast ${kind}" role=${kind === "trouble" ? "alert" : "status"}>
            <${Icon} name=${ICONS[kind]} /><span>${text}</span>
          </p>`,
      )}
    </div>`;
}
