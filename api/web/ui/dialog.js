/** @import { Markup } from "../games/game.js" */

import { Icon } from "../art/icons.js";
import { useId, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { html } from "./html.js";

/**
 * A modal dialog, open while it is rendered. The browser traps focus and handles Escape.
 * @param {{ title: string, onClose: () => void, children: Markup }} props
 */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it goes gives focus back to whatever opened it.
    return () => element?.close();
  }, []);
  /** @param {Event} event */
  const onClick = ({ target }) => target === dialog.current && onClose();
  return html`
    <dialog ref=${dialog} aria-labelledby=${heading} onCancel=${onClose} onClick=${onClick}>
      <div class="stack">
        <div class="row spread">
          <h2 id=${heading}>${title}</h2>
          <button type="button" class="button quiet" onClick=${onClose}><${Icon} name="close" label="Close" /></button>
        </div>
        ${children}
      </div>
    </dialog>`;
}

/** A button that opens a dialog. @param {{ label: Markup, title: string, class?: string, children: Markup }} props */
export function DialogButton({ label, title, class: look = "button", children }) {
  const [open, setOpen] = useState(false);
  return html`
    <button type="button" class=${look} aria-haspopup="dialog" onClick=${() => setOpen(true)}>${label}</button>
    ${open && html`<${Dialog} title=${title} onClose=${() => setOpen(false)}>${children}<//>`}`;
}
