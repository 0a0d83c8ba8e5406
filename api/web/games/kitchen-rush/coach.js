/** @import { Chef, Station, Table, Task, View } from "./types.js" */

import { sellsSundaes, wantedAt, whyIdle } from "./advice.js";
import { hasRoom } from "./figures.js";
import { piecesOf, platesOf } from "./recipes.js";
import { piecesInWords, STATIONS, STORES } from "./words.js";

/** @type {Station[]} */
const PLATE_STATIONS = [...STORES, "stove", "fridge"];

/** @param {Table} table @param {number} you */
export function coach({ view }, you) {
  if (view.phase !== "shift") return inABreak(view, you);
  const chef = view.chefs[you];
  const here = chef.task && atTask(view, chef, chef.task);
  if (here) return here;
  const dishes = chef.orders.flatMap(({ served, dishes }) => (served ? [] : dishes));
  if (dishes.some(({ ruined }) => ruined))
    return "A dish is ruined. Tap its bin to scrap it and start again.";
  const bare = dishes.filter(({ size }) => !size);
  if (bare.some(({ recipe }) => view.clean_plates[recipe.size]))
    return "Tap + on your order to give it a clean plate.";
  const free = view.hourglasses.some(
    ({ owner, station, on_strike }) => (owner ?? you) === you && !station && !on_strike,
  );
  const step = nextStation(view, chef, bare.length > 0);
  if (!step) return "Your orders are ready. They pay when the shift ends.";
  const [station, purpose] = step;
  if (!free) return `When an hourglass runs out, tap ${STATIONS[station]} to ${purpose}.`;
  return hasRoom(view, station)
    ? `Tap ${STATIONS[station]} to ${purpose}.`
    : `Wait for a space at ${STATIONS[station]}, to ${purpose}.`;
}

/** @param {View} view @param {number} you */
function inABreak({ phase, ready, shift, offers, stock_offers }, you) {
  if (ready.includes(you)) return "The game goes on as soon as everybody is ready.";
  if (phase === "investing")
    return "Buy what the team wants, or keep the coins. Then tap Done investing.";
  const selling = offers.length + stock_offers.length > 0;
  return `Look at the goal${selling ? " and the offers under it" : ""}, then tap Start shift ${shift}.`;
}

/** @param {View} view @param {Chef} chef @param {Task} task */
function atTask(view, chef, task) {
  const { station } = task;
  if (whyIdle(view, chef, task)) return undefined;
  if (station === "market") return "Tap a food that is marked short, to buy it.";
  if (station === "sink") return "Tap a dirty plate to wash it.";
  if (station === "dining_room") {
    if (chef.orders.length < view.max_orders && view.tables.some(({ patron }) => patron))
      return "Tap a patron to take their order.";
    return sellsSundaes(view)
      ? "Tap Offer sundaes, and then two patrons."
      : "Tap Serve on a finished order, for a tip.";
  }
  if (station === "reception") {
    return view.tables.some(({ patron }) => !patron)
      ? "Tap Greet a patron to fill a table."
      : undefined;
  }
  const plate = platesOf(chef).find(({ dish }) => wantedAt(view, station, dish).length);
  if (!plate) return undefined;
  const here = wantedAt(view, station, plate.dish);
  const pieces = piecesOf(plate.dish.lacks).filter((piece) => here.includes(piece));
  return `With ${plate.name} chosen, give it ${piecesInWords(pieces)}.`;
}

/** @param {View} view @param {Chef} chef @param {boolean} lacksPlate @returns {[Station, string] | undefined} */
function nextStation(view, chef, lacksPlate) {
  /** @param {Station} station */
  const wanted = (station) => platesOf(chef).flatMap(({ dish }) => wantedAt(view, station, dish));
  const wanting = PLATE_STATIONS.filter(
    (station) => station in view.spaces && wanted(station).length,
  );
  const stocked = wanting.find((station) => !whyIdle(view, chef, { station }));
  if (stocked)
    return [
      stocked,
      stocked === "stove" ? "cook" : stocked === "fridge" ? "chill" : "fetch what your order needs",
    ];
  if (wanting.length) return ["market", `buy ${piecesInWords(wanted(wanting[0]).slice(0, 1))}`];
  if (lacksPlate) return ["sink", "wash a plate"];
  if (chef.orders.length >= view.max_orders) return undefined;
  return view.tables.some(({ patron }) => patron)
    ? ["dining_room", "take an order"]
    : ["reception", "greet patrons"];
}
