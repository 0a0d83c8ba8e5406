// What a station offers now.

/** @import { Station, Task, TaskCard, View } from "./types.js" */

/** @param {View} view @param {Station} station */
export const sandMs = (view, station) => view.sand_ms[station] ?? 0;

/** @param {View} view @param {Station} station @param {string | null} hourglass @param {TaskCard} [card] @returns {Task} */
export function taskAt(view, station, hourglass, card) {
  const left = (card ? card.allowance : view.allowances[station]) ?? null;
  return { station, left, hourglass, from_supply: card?.from_supply ?? false, only: null };
}

/** @param {View} view @param {Station} station */
export const hasRoom = ({ spaces, hourglasses }, station) =>
  hourglasses.filter((glass) => glass.station === station).length < (spaces[station] ?? Infinity);
