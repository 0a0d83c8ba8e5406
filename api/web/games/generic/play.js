// Plays any ruleset from `legal_actions` and the view, knowing nothing of its rules.

/** @import { Play, Table } from "../game.js" */

import { html } from "../../ui/html.js";
import { listed, spelledOut } from "../../ui/words.js";
import { Facts, inBrief } from "./facts.js";

export const stylesheets = [new URL("./generic.css", import.meta.url)];

/** @type {Play["narrate"]} */
export function narrate({ type, ...fields }, { nameOf }) {
  const details = inBrief(fields, nameOf);
  return `${spelledOut(type)}${details && `: ${details}`}.`;
}

/** @param {{ table: Table }} props */
export function Screen({ table }) {
  const types = [...new Set(table.legal.map(({ type }) => type))];
  return html`
    <div class="stack">
      <section class="panel stack" aria-label="Moves">
        <h2 data-prompt aria-live="polite">${prompt(table)}</h2>
        ${types.map((type) => html`<${Moves} key=${type} table=${table} type=${type} />`)}
      </section>
      <section class="panel stack">
        <h2>The table</h2>
        <${Facts} value=${table.view} />
      </section>
    </div>`;
}

/** @param {Table} table */
function prompt({ game, legal, nameOf }) {
  if (legal.length) return "Your move";
  if (game.waiting_for.length) return `Waiting for ${listed(game.waiting_for.map(nameOf))}`;
  return game.result ? "No moves are left" : "Waiting";
}

/** @param {{ table: Table, type: string }} props */
function Moves({ table, type }) {
  const name = spelledOut(type);
  const buttons = table.legal
    .filter((action) => action.type === type)
    .map((action) => {
      const { type: _, ...fields } = action;
      const details = inBrief(fields, table.nameOf);
      return html`
        <button key=${details} class="button small" onClick=${() => table.act(action)}>
          ${name}${details && `: ${details}`}
        </button>`;
    });
  return html`<div class="row" role="group" aria-label=${name}>${buttons}</div>`;
}
