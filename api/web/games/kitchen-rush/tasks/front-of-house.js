/** @import { AtWork, DiningTable, Order, Patron, Size, View } from "../types.js" */

import { Money, Reputation } from "../../../art/rewards.js";
import { agreed } from "../../../ui/ask.js";
import { html } from "../../../ui/html.js";
import { useState } from "../../../vendor/hooks.js";
import { sellsSundaes, servable, wouldBuyASundae } from "../advice.js";
import { Seated } from "../boards.js";
import { KINDS } from "../words.js";

const CRITIC_THROWN_OUT = 3;

/** @param {AtWork} props */
export function Reception({ table: { view, act }, task }) {
  const full = view.tables.every(({ patron }) => patron);
  const mayThrowOut = view.rules.includes("throwing_out") && task.only !== "greet";

  /** @param {Patron} patron @param {number} table */
  async function throwOut({ kind }, table) {
    const text = `That costs ${CRITIC_THROWN_OUT} reputation at once.`;
    if (
      kind !== "critic" ||
      (await agreed({ title: "Throw out a critic?", text, yes: "Throw out" }))
    ) {
      act({ type: "throw_out", table });
    }
  }
  /** @param {DiningTable} seated @param {number} table */
  const thrower = ({ patron }, table) =>
    patron && mayThrowOut && !task.newcomers?.includes(patron.id)
      ? html`
        <button key=${patron.id} class="button small danger" title=${patron.name} onClick=${() => throwOut(patron, table)}>
          <span>
            Throw out <span class="unseen">${patron.name}, </span>
            ${patron.kind === "critic" && html`<${Reputation} amount="−${CRITIC_THROWN_OUT}" />`}
            <span class="hint">${KINDS[patron.kind]} <${Money} amount=${patron.coins} /></span>
          </span>
        </button>`
      : html`<span class="kr-vacant">${patron ? KINDS[patron.kind] : "Free table"}</span>`;
  return html`
    <div class="kr-reception">
      <button class="button small primary" disabled=${full || task.only === "throw_out"} onClick=${() => act({ type: "greet" })}>
        ${full ? "No free table" : "Greet a patron"}
      </button>
      ${view.tables.map(thrower)}
    </div>`;
}

/** The right plates for an order, as far as clean ones go. @param {View} view @param {{ size: Size }[]} recipes */
function cleanPlatesFor(view, recipes) {
  const clean = { ...view.clean_plates };
  return recipes.map(({ size }) => size).filter((size) => size !== "sundae" && clean[size]-- > 0);
}

/** Every table keeps its place, taken or not. @param {AtWork} props */
export function Waiting({ table: { view, act }, chef }) {
  // While sundaes are on offer, the patrons who have been picked for one.
  const [buyers, setBuyers] = useState(/** @type {string[] | null} */ (null));
  const full = chef.orders.length >= view.max_orders;

  /** @param {Patron} patron @param {number} table */
  function offerSundae({ id }, table) {
    const first = view.tables.findIndex(({ patron }) => patron && buyers?.includes(patron.id));
    if (first < 0 || first === table) return setBuyers(first < 0 ? [id] : []);
    setBuyers(null);
    act({ type: "offer_sundaes", tables: [first, table] });
  }
  /** @param {DiningTable} seated @param {number} table */
  function card(seated, table) {
    const { patron } = seated;
    if (!patron) return html`<span class="kr-vacant">Free table</span>`;
    const take = () =>
      act({ type: "take_order", table, sizes: cleanPlatesFor(view, patron.dishes) });
    return html`
      <button key=${patron.id} class="kr-card" disabled=${buyers ? !wouldBuyASundae(seated) : full}
        aria-pressed=${buyers?.includes(patron.id)} onClick=${buyers ? () => offerSundae(patron, table) : take}>
        <span class="unseen">${buyers ? "Sundae for" : "Take order"}: </span><${Seated} seated=${seated} />
      </button>`;
  }
  /** @param {Order} order */
  async function serve({ id, patron, right }) {
    const text =
      "It cannot be touched again in this shift, and being wrong costs 1 more reputation.";
    if (
      right ||
      (await agreed({ title: `Serve ${patron.name} unfinished?`, text, yes: "Serve it" }))
    ) {
      act({ type: "serve_order", order: id });
    }
  }
  const ready = servable(view, chef);
  /** @param {Order} order */
  const server = (order) => html`
    <button key=${order.id} class="button small ${order.right && ready.includes(order) ? "primary" : ""}"
      disabled=${!ready.includes(order)} onClick=${() => serve(order)}>
      <span>Serve <span class="hint">${order.patron.name}</span></span>
    </button>`;
  return html`
    <div class="kr-cards">
      ${view.tables.map(card)}
      ${
        view.rules.includes("ice_cream") &&
        html`<button class="button small" aria-pressed=${Boolean(buyers)} disabled=${!buyers && !sellsSundaes(view)}
          onClick=${() => setBuyers(buyers ? null : [])}>
          <span>Offer sundaes <span class="hint">${buyers ? "Now tap two patrons" : "to two, not VIPs or critics"}</span></span>
        </button>`
      }
    </div>
    ${view.rules.includes("serving") && html`<div class="kr-serving">${chef.orders.map(server)}</div>`}`;
}
