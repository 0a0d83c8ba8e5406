/** @import { Action, AtWork, Dish, Food, Store } from "../types.js" */

import { html } from "../../../ui/html.js";
import { useState } from "../../../vendor/hooks.js";
import { dishInWords, Pieces } from "../dish.js";
import { PlateArt } from "../food.js";
import { piecesOf, platesOf } from "../recipes.js";
import { FoodButton, foodsIn } from "../stocks.js";
import { isIngredient, isSpice, pieceName, plateName, SIZES } from "../words.js";

const NO_PLATES = html`<p class="hint">You have no plate to work on. Take an order in the dining room.</p>`;

/** @param {Food} food @param {string} plate @returns {Action} */
function fetching(food, plate) {
  if (isIngredient(food)) return { type: "take_ingredient", ingredient: food, plate };
  if (isSpice(food)) return { type: "take_spice", spice: food, plate };
  return { type: "take_scoop", flavour: food, plate };
}

/** A storeroom, the spice bag or the freezer. @param {AtWork} props */
export function Shelves({ table: { view, act }, chef, task }) {
  const store = /** @type {Store} */ (task.station);
  const [foods, plates] = [foodsIn(view, store), platesOf(chef)];
  /** @param {{ dish: Dish }} plate */
  const wantsFromHere = ({ dish }) =>
    !dish.ruined && foods.some((food) => piecesOf(dish.lacks).includes(food));
  // Chosen once: were it to move on by itself, one tap too many would ruin the next plate.
  const [picked, pick] = useState(() => plates.find(wantsFromHere)?.dish.plate);
  const chosen = (plates.find(({ dish }) => dish.plate === picked) ?? plates.at(0))?.dish;
  if (!chosen) return NO_PLATES;

  /** @param {Food} food */
  const shelf = (food) => {
    const stock = view.stores[store][food];
    const supplied = !stock && task.from_supply && view.supply[food] > 0;
    return html`
      <${FoodButton} food=${food} label="Add ${pieceName(food)}" note=${supplied ? "free" : `${stock} left`}
        disabled=${!stock && !supplied} onClick=${() => act(fetching(food, chosen.plate))} />`;
  };
  return html`
    <div class="kr-cards" role="group" aria-label="Onto which plate">
      ${plates.map(
        ({ dish, name }) => html`
          <button key=${dish.plate} class="kr-card" aria-pressed=${dish === chosen} onClick=${() => pick(dish.plate)}>
            <b>${name}</b><${Pieces} dish=${dish} />
          </button>`,
      )}
    </div>
    <div class="kr-shelf">
      <p class="kr-note" role="status">${dishInWords(chosen)}</p>
      <div class="kr-choices">${foods.map(shelf)}</div>
    </div>`;
}

/** Mistakes are allowed, but not unannounced. @param {Dish} dish @param {"cook" | "chill"} type */
function warning({ lacks, ruined }, type) {
  if (ruined) return "Already ruined";
  if (!lacks[type]) return `Needs no ${type}ing`;
  if (lacks.ingredients.length) return "Ingredients first";
  return type === "chill" && (lacks.cook || lacks.spices.length) ? "Cook and spice it first" : "";
}

/** The stove or the fridge. @param {AtWork} props */
export function Appliance({ table: { act }, chef, task }) {
  const type = task.station === "stove" ? "cook" : "chill";
  const plates = platesOf(chef);
  if (!plates.length) return NO_PLATES;
  return html`
    <div class="kr-cards">
      ${plates.map(
        ({ dish, name }) => html`
          <button key=${dish.plate} class="kr-card" onClick=${() => act({ type, plate: dish.plate })}>
            <b>${type === "cook" ? "Cook" : "Chill"} ${name}</b><${Pieces} dish=${dish} />
            <span class="kr-warning">${warning(dish, type)}</span>
          </button>`,
      )}
    </div>`;
}

/** @param {AtWork} props */
export function Sink({ table: { view, act } }) {
  const dirty = view.dirty_plates;
  return html`
    <div class="kr-choices">
      ${SIZES.filter((size) => size in dirty).map(
        (size) => html`
          <button class="kr-choice" aria-disabled=${!dirty[size]} onClick=${() => dirty[size] && act({ type: "wash_plate", size })}>
            <span class="unseen">Wash a ${plateName(size)}</span>
            <${PlateArt} size=${size} /><b aria-hidden="true">${size}</b><span>${dirty[size]} dirty</span>
          </button>`,
      )}
    </div>`;
}
