// Questions put in a dialog, whose answers can be awaited.

import { useState } from "../vendor/hooks.js";
import { Dialog } from "./dialog.js";
import { submitted } from "./fields.js";
import { html } from "./html.js";

/** @typedef {{ title: string, text: string, yes: string, secret?: string }} Question */
/** @typedef {Question & { resolve: (answer: string | null) => void }} Asking */

/** @type {(asking: Asking) => void} */
let put;
/** @type {(() => void) | undefined} */
let cancel;

/**
 * With `secret`, the label of a password field, whose value is the answer.
 * @param {Question} question
 * @returns {Promise<string | null>} null if it is turned down
 */
export const ask = (question) => new Promise((resolve) => put({ ...question, resolve }));

/** @param {Question} question */
export const agreed = async (question) => (await ask(question)) !== null;

/** Turns down the open question, if any, because what it asks about has passed. */
export const withdrawQuestion = () => cancel?.();

export function Questions() {
  const [asking, setAsking] = useState(/** @type {Asking | null} */ (null));
  put = setAsking;
  /** @param {string | null} value */
  const answer = (value) => {
    setAsking(null);
    asking?.resolve(value);
  };
  cancel = () => answer(null);
  if (!asking) return null;
  return html`
    <${Dialog} title=${asking.title} onClose=${() => answer(null)}>
      <form class="stack" onSubmit=${submitted((form) => answer(String(form.get("secret") ?? "")))}>
        <p>${asking.text}</p>
        ${
          asking.secret &&
          html`<label class="field">${asking.secret}
            <input name="secret" type="password" required autofocus pattern="[ -~]+" />
          </label>`
        }
        <div class="row">
          <button class="button primary">${asking.yes}</button>
          <button class="button" type="button" onClick=${() => answer(null)}>Cancel</button>
        </div>
      </form>
    <//>`;
}
