/** @import { AtWork, DiningTable, Size, View } from "../types.js" */

import { html } from "../../../ui/html.js";
import { useState } from "../../../vendor/hooks.js";
import { Seated } from "../boards.js";

/** @param {View} view */
const seatedAt = ({ tables }) =>
  tables.flatMap(({ patron, sundae }, number) => (patron ? [{ patron, sundae, number }] : []));

/** @param {AtWork} props */
export function Reception({ table: { view, act }, task }) {
  const full = view.tables.every(({ patron }) => patron);
  const mayThrowOut = view.rules.includes("throwing_out") && task.only !== "greet";
  return html`
    <div class="row">
      ${
        task.only !== "throw_out" &&
        html`<button class="button primary" disabled=${full} onClick=${() => act({ type: "greet" })}>
          ${full ? "Every table is taken" : "Greet a patron"}
        </button>`
      }
      ${
        mayThrowOut &&
        seatedAt(view).map(
          ({ patron, number }) => html`
            <button class="button small danger" onClick=${() => act({ type: "throw_out", table: number })}>
              Throw out ${patron.name}
            </button>`,
        )
      }
    </div>`;
}

/** The right plates for an order, as far as clean ones go. @param {View} view @param {{ size: Size }[]} recipes */
function cleanPlatesFor(view, recipes) {
  const clean = { ...view.clean_plates };
  return recipes.map(({ size }) => size).filter((size) => size !== "sundae" && clean[size]-- > 0);
}

/** @param {AtWork} props */
export function Waiting({ table, chef }) {
  const { view, act } = table;
  const seated = seatedAt(view);
  const full = chef.orders.length >= view.max_orders;
  const servable = view.rules.includes("serving")
    ? chef.orders.filter(({ tipped }) => !tipped)
    : [];
  return html`
    ${!seated.length && html`<p class="hint">Nobody is waiting to order. Greet patrons at reception.</p>`}
    ${full && html`<p class="hint">Your board is full until the shift ends.</p>`}
    <div class="kr-cards">
      ${
        !full &&
        seated.map(
          (each) => html`
            <button key=${each.patron.id} class="kr-card"
              onClick=${() => act({ type: "take_order", table: each.number, sizes: cleanPlatesFor(view, each.patron.dishes) })}>
              <span class="unseen">Take order: </span><${Seated} seated=${each} />
            </button>`,
        )
      }
    </div>
    <div class="row">
      ${servable.map(
        ({ id, patron, right }) => html`
          <button class="button small ${right ? "primary" : "danger"}" onClick=${() => act({ type: "serve_order", order: id })}>
            Serve ${patron.name} ${right ? "for a tip" : "unfinished"}
          </button>`,
      )}
    </div>
    ${view.rules.includes("ice_cream") && html`<${Sundaes} table=${table} />`}`;
}

/** @param {DiningTable} table */
const wouldBuyASundae = ({ patron, sundae }) =>
  patron &&
  !sundae &&
  !["vip", "critic"].includes(patron.kind) &&
  patron.dishes.every(({ scoops }) => !scoops.length);

/** @param {Pick<AtWork, "table">} props */
function Sundaes({ table: { view, act } }) {
  const [picked, pick] = useState("");
  const buyers = seatedAt(view).filter(wouldBuyASundae);
  if (buyers.length < 2) {
    return html`<p class="hint">Sundaes sell to two seated patrons with no ice cream, not to VIPs or critics.</p>`;
  }
  const first = buyers.find(({ patron }) => patron.id === picked);
  /** @param {(typeof buyers)[number]} buyer */
  function choose(buyer) {
    if (first && first !== buyer)
      act({ type: "offer_sundaes", tables: [first.number, buyer.number] });
    pick(first ? "" : buyer.patron.id);
  }
  return html`
    <div class="row" role="group" aria-label="Offer sundaes">
      <b>Or offer sundaes to two:</b>
      ${buyers.map(
        (buyer) => html`
          <button class="button small" aria-pressed=${buyer === first} onClick=${() => choose(buyer)}>
            ${buyer.patron.name}
          </button>`,
      )}
    </div>`;
}
