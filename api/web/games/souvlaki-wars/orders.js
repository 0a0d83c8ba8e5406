// The little arithmetic that the screen does to explain a position. The server judges every move.

/** @import { Customer, Food, Player, Table } from "./types.js" */

import { listed } from "../../ui/words.js";

export const TARGET = 25;
export const LOAN_REPAYMENT = 11;
export const DISMISSAL = 5;

/** @param {Table["view"]} view @param {Player} player */
export const ownerOf = ({ owners }, { owner }) => owners.find(({ id }) => id === owner);

/** Loans are repaid before money counts. @param {Player} player */
export const moneyTarget = ({ loans }) => TARGET + LOAN_REPAYMENT * loans;

/** @param {Customer} customer */
export const walkOutPenalty = ({ reputation }) => Math.max(2, 2 * reputation);

/** For each food of an order, whether the counter has it. @param {Food[]} order @param {Food[]} counter */
export function covered(order, counter) {
  const left = [...counter];
  return order.map((food) => left.includes(food) && Boolean(left.splice(left.indexOf(food), 1)));
}

/** What a seat's first customer wants beyond its counter. @param {Player} player */
export function lacking({ line, counter }) {
  const order = line[0]?.order ?? [];
  const ready = covered(order, counter);
  return order.filter((_, index) => !ready[index]);
}

/** Whether the counter and a whole hand would fill a seat's first order. @param {Player} player @param {{ foods: Food[] }[]} hand */
export const canFill = (player, hand) =>
  player.line.length > 0 &&
  covered(
    lacking(player),
    hand.flatMap(({ foods }) => foods),
  ).every(Boolean);

/** Whether the counter holds more than the first order takes. @param {Player} player */
export const hasSpare = ({ line, counter }) =>
  !covered(counter, line[0]?.order ?? []).every(Boolean);

/** "2 gyros and soda" @param {Food[]} foods */
export function foodsInWords(foods) {
  const count = (/** @type {Food} */ food) => foods.filter((each) => each === food).length;
  const kinds = [...new Set(foods)];
  return listed(kinds.map((food) => (count(food) > 1 ? `${count(food)} ${food}` : food)));
}

/** "a phone order for fries" @param {Customer} customer */
export function customerInWords({ order, phone, big }) {
  if (!order.length) return "a big phone order";
  const foods = foodsInWords(order);
  return phone ? `a ${big ? "big " : ""}phone order for ${foods}` : `a customer wanting ${foods}`;
}
