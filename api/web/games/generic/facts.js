// JSON of any shape, in words.

/** @import { Markup } from "../game.js" */

import { html } from "../../ui/html.js";
import { counted, spelledOut } from "../../ui/words.js";

const LONG_LIST = 8;

/** @param {unknown} value @returns {value is object} */
const isNested = (value) => typeof value === "object" && value !== null;

/** @param {unknown} value */
function plainly(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "none").replaceAll("_", " ");
}

/** @param {unknown} value @returns {string} */
function named(value) {
  if (Array.isArray(value)) return value.map(named).join(" + ") || "none";
  if (!isNested(value)) return plainly(value);
  return "id" in value ? plainly(value.id) : `(${Object.values(value).map(named).join(", ")})`;
}

/** "Mary, card f3" @param {object} fields @param {(seat: number) => string} nameOf */
export function inBrief(fields, nameOf) {
  return Object.entries(fields)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => (name === "seat" ? nameOf(value) : `${plainly(name)} ${named(value)}`))
    .join(", ");
}

/** @param {{ value: unknown }} props @returns {Markup} */
export function Facts({ value }) {
  if (!isNested(value)) return plainly(value);
  if (!Array.isArray(value)) {
    return html`
      <dl class="facts">
        ${Object.entries(value).map(
          ([name, each]) =>
            html`<div><dt>${spelledOut(name)}</dt><dd><${Facts} value=${each} /></dd></div>`,
        )}
      </dl>`;
  }
  if (!value.some(isNested)) return value.map(plainly).join(", ") || "none";
  const list = html`
    <ol class="fact-list bare">${value.map((each) => html`<li><${Facts} value=${each} /></li>`)}</ol>`;
  if (value.length <= LONG_LIST) return list;
  return html`<details><summary>${counted(value.length, "item")}</summary>${list}</details>`;
}
