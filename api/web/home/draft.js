// Settings that another page proposes for the next new-game form.

import { goTo } from "../routes.js";

/** @typedef {{ players: number, bots: number, options: object }} Draft */

/** @type {Draft | undefined} */
let draft;

/** @param {string} ruleset @param {Draft} settings */
export function proposeGame(ruleset, settings) {
  draft = settings;
  goTo({ new: ruleset });
}

export function takeDraft() {
  const taken = draft;
  draft = undefined;
  return taken;
}
