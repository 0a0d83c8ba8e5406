// Figures that the view leaves out, worked out as the server does, to draw sand and predict a task.

/** @import { Schemas } from "../../types.js" */
/** @import { Station, Table, Task, TaskCard, View } from "./types.js" */

const SAND_SECONDS = 30;
/** @type {Partial<Record<Station, number>>} */
const ALLOWANCES = { reception: 2, dining_room: 1, stove: 1, fridge: 1, sink: 3, market: 1 };

/** What the awards and the event add. @param {View} view @param {Schemas["KitchenRushLever"]} lever @param {Station} [station] */
const moved = ({ awards, event }, lever, station) =>
  [...awards, ...(event ? [event] : [])]
    .flatMap(({ effects }) => effects)
    .filter((effect) => effect.lever === lever && (effect.station ?? station) === station)
    .reduce((sum, { amount }) => sum + amount, 0);

/** @param {View} view @param {Station} station */
export const sandMs = (view, station) =>
  1000 * Math.max(5, SAND_SECONDS + moved(view, "sand_seconds", station));

/** @param {Table} table */
export function shiftMs({ game, view }) {
  const [usual, additional] = game.options.pace === "family" ? [300, 30] : [240, 15];
  const bought = view.short_term.includes("additional_time") ? additional : 0;
  return 1000 * Math.max(SAND_SECONDS, usual + bought + moved(view, "shift_seconds"));
}

/** @param {View} view */
export const crateSize = (view) => Math.max(1, 5 + moved(view, "crate"));

/** @param {View} view @param {Station} station @param {string | null} hourglass @param {TaskCard} [card] @returns {Task} */
export function taskAt(view, station, hourglass, card) {
  const usual = card ? card.allowance : ALLOWANCES[station];
  const left = usual ? Math.max(1, usual + moved(view, "allowance", station)) : null;
  return { station, left, hourglass, from_supply: card?.from_supply ?? false, only: null };
}

/** @param {View} view @param {Station} station */
export const hasRoom = ({ spaces, hourglasses }, station) =>
  hourglasses.filter((glass) => glass.station === station).length < (spaces[station] ?? Infinity);
