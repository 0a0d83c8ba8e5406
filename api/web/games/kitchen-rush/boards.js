// The patrons' cards: at their tables, and on the players' boards.

/** @import { Chef, DiningTable, Dish, Order, Table } from "./types.js" */

import { Icon } from "../../art/icons.js";
import { classes, html } from "../../ui/html.js";
import { SeatBadge } from "../../ui/seat.js";
import { counted } from "../../ui/words.js";
import { useState } from "../../vendor/hooks.js";
import { dishInWords, Heading, Pieces } from "./dish.js";
import { dishesWanted } from "./recipes.js";
import { dishName, plateName, STATIONS } from "./words.js";

/** @param {{ seated: DiningTable }} props */
export const Seated = ({ seated }) => html`
  <${Heading} ...${seated} />${dishesWanted(seated).map((dish) => html`<${Pieces} dish=${dish} />`)}`;

/** @param {{ table: Table }} props */
export function DiningRoom({ table: { view } }) {
  const taken = view.tables.filter(({ patron }) => patron);
  return html`
    <section class="kr-dining" aria-label="Tables">
      <h2>Waiting to order <small>at ${taken.length} of ${counted(view.tables.length, "table")}</small></h2>
      <ul class="kr-cards bare">
        ${taken.map((seated) => html`<li key=${seated.patron?.id} class="kr-card"><${Seated} seated=${seated} /></li>`)}
        ${!taken.length && html`<li class="kr-vacant">Greet patrons at reception</li>`}
      </ul>
    </section>`;
}

/** @param {{ table: Table, chef: Chef }} props */
export function ChefsBoard({ table, chef: { seat, orders, task } }) {
  const yours = seat === table.you;
  const title = yours ? "Your orders" : `${table.nameOf(seat)}'s orders`;
  return html`
    <section class=${classes("kr-board", { yours })} aria-label=${title}>
      <h2>
        <${SeatBadge} seat=${seat} /><span>${title}</span>
        <small>${orders.length} of ${table.view.max_orders}</small>
        ${task && !yours && html`<span class="tag">${STATIONS[task.station]}</span>`}
      </h2>
      <ul class="kr-cards bare">
        ${orders.map((order) => html`<${OrderCard} key=${order.id} table=${table} order=${order} yours=${yours} />`)}
        ${!orders.length && html`<li class="kr-vacant">${yours ? "Take one in the dining room" : "None"}</li>`}
      </ul>
    </section>`;
}

/** @param {{ table: Table, order: Order, yours: boolean }} props */
function OrderCard({ table, order, yours }) {
  const { right, served, dishes } = order;
  const ruined = dishes.some((dish) => dish.ruined);
  const open = yours && table.playing && table.view.phase === "shift" && !served;
  return html`
    <li class=${classes("kr-card", { right, ruined })}>
      <${Heading} ...${order} />
      ${dishes.map(
        (dish) => html`
          <${Pieces} dish=${dish} />
          ${open && !right && html`<${Upkeep} key=${dish.plate} table=${table} order=${order} dish=${dish} />`}`,
      )}
      ${right && html`<p class="kr-note"><${Icon} name="check" /> ${served ? "Served" : "Ready"}: pays when the shift ends</p>`}
      ${!right && served && html`<p class="kr-note"><${Icon} name="warning" /> Served wrong</p>`}
      ${ruined && !open && html`<p class="kr-note"><${Icon} name="warning" /> Ruined</p>`}
    </li>`;
}

/** What needs no hourglass: fetching a clean plate, and starting again. @param {{ table: Table, order: Order, dish: Dish }} props */
function Upkeep({ table: { view, act }, order, dish }) {
  const [asked, setAsked] = useState(false);
  const { size } = dish.recipe;
  if (!dish.size) {
    return view.clean_plates[size]
      ? html`<button class="button small primary" onClick=${() => act({ type: "take_plate", order: order.id, size })}>
          Take a ${plateName(size)}
        </button>`
      : html`<p class="kr-note"><${Icon} name="warning" /> Wash a ${plateName(size)} at the sink</p>`;
  }
  // A dish that can still come right is not thrown away by one stray tap.
  function scrap() {
    if (dish.ruined || asked) act({ type: "scrap", plate: dish.plate });
    setAsked(!dish.ruined && !asked);
  }
  const word = asked ? "Really scrap" : "Scrap";
  return html`
    <div class="kr-upkeep">
      <p class="kr-note" aria-hidden="true">${dishInWords(dish)}</p>
      <button class="button small ${dish.ruined || asked ? "danger" : "quiet"}" onClick=${scrap}
        onBlur=${() => setAsked(false)} aria-label="${word} ${dishName(order.patron.name, dish.plate)}">${word}</button>
    </div>`;
}
