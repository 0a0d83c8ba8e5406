/** @import { Food, Store, Table, View } from "./types.js" */

import { classes, html } from "../../ui/html.js";
import { PieceArt, PlateArt } from "./food.js";
import { FOODS, pieceName, plateName, SIZES, STATIONS, STORES } from "./words.js";

/** The foods that a store has a shelf for. @param {View} view @param {Store} store */
export const foodsIn = ({ stores }, store) => FOODS.filter((food) => food in (stores[store] ?? {}));

/** @param {string} name @param {number} count @param {unknown} art */
const tally = (name, count, art) => html`
  <span class=${classes("kr-tally", { none: !count })} role="img" aria-label="${name}: ${count}" title=${name}>
    ${art}${count}
  </span>`;

/** @param {{ table: Table }} props */
export function Stocks({ table: { view } }) {
  /** @param {Store} store */
  const shelf = (store) =>
    foodsIn(view, store).map((food) =>
      tally(pieceName(food), view.stores[store][food], html`<${PieceArt} piece=${food} />`),
    );
  /** @param {View["clean_plates"]} plates */
  const pile = (plates) =>
    SIZES.filter((size) => size in plates).map((size) =>
      tally(plateName(size), plates[size], html`<${PlateArt} size=${size} />`),
    );
  return html`
    <section class="kr-stocks" aria-label="Stocks">
      <dl>
        ${STORES.filter((store) => store in view.stores).map(
          (store) => html`<dt>${STATIONS[store]}</dt><dd>${shelf(store)}</dd>`,
        )}
        <dt>Clean plates</dt><dd>${pile(view.clean_plates)}</dd>
        <dt>By the sink</dt><dd>${pile(view.dirty_plates)}</dd>
      </dl>
    </section>`;
}

/** A food to choose. @param {{ food: Food, label: string, note: string, short?: boolean, disabled: boolean, onClick: () => void }} props */
export const FoodButton = ({ food, label, note, short, disabled, onClick }) => html`
  <button class=${classes("kr-choice", { short })} aria-disabled=${disabled} onClick=${() => disabled || onClick()}>
    <span class="unseen">${label}</span>
    <${PieceArt} piece=${food} /><b aria-hidden="true">${food === "vegetables" ? "veg" : food}</b><span>${note}</span>
  </button>`;
