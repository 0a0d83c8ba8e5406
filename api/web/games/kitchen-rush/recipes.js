// Holding a plate against its recipe.

/** @import { Chef, DiningTable, Dish, Piece, Recipe } from "./types.js" */

import { dishName } from "./words.js";

/** @param {Pick<Recipe, "ingredients" | "spices" | "cook" | "chill" | "scoops">} recipe @returns {Piece[]} */
export const piecesOf = ({ ingredients, spices, cook, chill, scoops }) => [
  ...ingredients,
  ...spices,
  ...Array(cook).fill("cook"),
  ...Array(chill).fill("chill"),
  ...scoops,
];

/** @param {Dish} dish */
export const piecesOn = (dish) => piecesOf({ ...dish, cook: dish.cooked, chill: dish.chilled });

/** What is left of these when each of those has cancelled one. @template T @param {T[]} these @param {T[]} those */
export function without(these, those) {
  const left = [...these];
  for (const piece of those) if (left.includes(piece)) left.splice(left.indexOf(piece), 1);
  return left;
}

/** Works out afresh what a dish lacks, as the server will. @param {Dish} dish @returns {Dish} */
export function judged(dish) {
  const { recipe, size, cooked, chilled, melted } = dish;
  const lacks = {
    plate: size === null,
    ingredients: without(recipe.ingredients, dish.ingredients),
    spices: without(recipe.spices, dish.spices),
    cook: Math.max(0, recipe.cook - cooked),
    chill: Math.max(0, recipe.chill - chilled),
    scoops: without(recipe.scoops, dish.scoops),
  };
  const ruined =
    melted ||
    (size ?? recipe.size) !== recipe.size ||
    without(piecesOn(dish), piecesOf(recipe)).length > 0 ||
    (cooked > 0 && lacks.ingredients.length > 0);
  return { ...dish, lacks, ruined, right: !ruined && !lacks.plate && !piecesOf(lacks).length };
}

/** @param {string} plate @param {Recipe} recipe */
export const bareDish = (plate, recipe) =>
  judged({
    plate,
    recipe,
    size: null,
    ingredients: [],
    spices: [],
    scoops: [],
    cooked: 0,
    chilled: 0,
    melted: false,
    lacks: { ...recipe, plate: true },
    ruined: false,
    right: false,
  });

/** The dishes that a seated patron will order. @param {DiningTable} table */
export function dishesWanted({ patron, sundae }) {
  if (!patron) return [];
  const dishes = patron.dishes.map((recipe, index) =>
    bareDish(`${patron.id}.${index ? "side" : "main"}`, recipe),
  );
  if (!sundae) return dishes;
  /** @type {Recipe} */
  const ice = {
    size: "sundae",
    ingredients: [],
    spices: [],
    cook: 0,
    chill: 0,
    scoops: sundae.scoops,
  };
  return [...dishes, bareDish(`${patron.id}.sundae`, ice)];
}

/** The plates that a chef may work on. @param {Chef} chef */
export const platesOf = ({ orders }) =>
  orders
    .filter(({ served }) => !served)
    .flatMap(({ patron, dishes }) =>
      dishes
        .filter(({ size }) => size)
        .map((dish) => ({ dish, name: dishName(patron.name, dish.plate) })),
    );
