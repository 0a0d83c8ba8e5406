/** @import { Box } from "./game.js" */

import generic from "./generic/box.js";
import kitchenRush from "./kitchen-rush/box.js";
import panicDiner from "./panic-diner/box.js";
import souvlakiWars from "./souvlaki-wars/box.js";

/** @type {Record<string, unknown>} */
const BOXES = {
  "souvlaki-wars": souvlakiWars,
  "panic-diner": panicDiner,
  "kitchen-rush": kitchenRush,
};

/**
 * The shell hands a box only its own ruleset's views and options, which is what the cast says.
 * @param {string} ruleset
 */
export const boxOf = (ruleset) => /** @type {Box} */ (BOXES[ruleset] ?? generic);
