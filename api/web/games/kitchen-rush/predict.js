// Shows a move at once, while it is still on its way. Cards and takings are left to the server.

/** @import { Action, Chef, Dish, Food, Size, Table, Task, View } from "./types.js" */

import { hasRoom, sandMs, taskAt } from "./figures.js";
import { bareDish, dishesWanted, judged } from "./recipes.js";

/** @param {View} before @param {Action} action @param {Table} table */
export function predict(before, action, { you, now }) {
  if (you === null) return before;
  const view = structuredClone(before);
  const chef = view.chefs[you];
  const dishes = chef.orders.flatMap((order) => order.dishes);
  const dish = dishes.find(({ plate }) => "plate" in action && plate === action.plate);
  switch (action.type) {
    case "ready":
      view.ready.push(you);
      break;
    case "invest":
      view.offers = view.offers.filter(({ investment }) => investment !== action.investment);
      break;
    case "stock":
      view.stock_offers = view.stock_offers.filter(({ store }) => store !== action.store);
      break;
    case "place_hourglass":
      place(view, chef, action, now());
      break;
    case "use_training":
      if (chef.training) chef.task = taskAt(view, chef.training.station, null, chef.training);
      chef.training_used = true;
      break;
    case "take_plate":
      lay(view, chef.orders.find(({ id }) => id === action.order)?.dishes ?? [], action.size);
      break;
    case "scrap":
      if (dish?.size) view.dirty_plates[dish.size] += 1;
      if (dish) Object.assign(dish, bareDish(dish.plate, dish.recipe));
      break;
    case "wait":
      break;
    default:
      if (!chef.task) break;
      if (dish) prepare(view, chef.task, dish, action);
      else attend(view, chef, action);
      if (chef.task.left !== null && --chef.task.left === 0) chef.task = null;
  }
  for (const order of chef.orders) {
    order.dishes = order.dishes.map(judged);
    order.right = order.dishes.every(({ right }) => right);
  }
  return view;
}

/** @param {View} view @param {Chef} chef @param {Extract<Action, { type: "place_hourglass" }>} action @param {number} now */
function place(view, chef, { hourglass, station, specialist_card }, now) {
  const glass = view.hourglasses.find(({ id }) => id === hourglass);
  if (!glass || glass.station || glass.on_strike || !hasRoom(view, station)) return;
  const card = view.specialist_cards.find(({ id }) => id === specialist_card);
  if (card) view.used_specialist_cards.push(card.id);
  glass.station = station;
  glass.ends_at_ms = now + sandMs(view, station);
  chef.task = taskAt(view, station, hourglass, card);
}

/** @param {View} view @param {Dish[]} dishes @param {Size} size */
function lay({ clean_plates }, dishes, size) {
  const dish = dishes.find((each) => !each.size && each.recipe.size === size);
  if (!dish || !clean_plates[size]) return;
  dish.size = size;
  clean_plates[size] -= 1;
}

/** @param {View} view @param {Task} task @param {Dish} dish @param {Action} action */
function prepare(view, task, dish, action) {
  /** @template {Food} F @param {F[]} onPlate @param {F} food */
  function fetch(onPlate, food) {
    const stock = view.stores[task.station];
    const source = task.from_supply && !stock?.[food] ? view.supply : stock;
    if (!source?.[food]) return;
    source[food] -= 1;
    onPlate.push(food);
  }
  if (action.type === "take_ingredient" && !dish.cooked) fetch(dish.ingredients, action.ingredient);
  if (action.type === "take_spice") fetch(dish.spices, action.spice);
  if (action.type === "take_scoop") fetch(dish.scoops, action.flavour);
  if (action.type === "cook") dish.cooked += 1;
  if (action.type === "chill") dish.chilled += 1;
}

/** @param {View} view @param {Chef} chef @param {Action} action */
function attend(view, chef, action) {
  if (action.type === "take_order") {
    const { patron, sundae } = view.tables[action.table];
    if (!patron) return;
    const dishes = dishesWanted({ patron, sundae });
    for (const size of action.sizes) lay(view, dishes, size);
    if (sundae) lay(view, dishes, "sundae");
    const fresh = { served: false, tipped: false, right: false };
    chef.orders.push({ id: patron.id, patron, sundae, dishes, ...fresh });
    view.tables[action.table] = { patron: null, sundae: null };
  } else if (action.type === "serve_order") {
    const order = chef.orders.find(({ id }) => id === action.order);
    if (order) Object.assign(order, { served: true, tipped: true });
  } else if (action.type === "wash_plate" && view.dirty_plates[action.size]) {
    view.dirty_plates[action.size] -= 1;
    view.clean_plates[action.size] += 1;
  } else if (action.type === "buy") {
    view.coins -= view.price;
  }
}
