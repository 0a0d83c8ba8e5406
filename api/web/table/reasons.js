/** @import { Refusal } from "../client/http.js" */

/** The server's `detail` tells a program what to do instead. These tell a player. */
const FOR_PLAYERS = {
  not_your_turn: "It is not your move.",
  illegal_action: "You cannot do that now.",
  version_conflict: "The game moved on before that arrived. Have another look.",
  game_paused: "The game is paused.",
  game_not_paused: "The game is already running again.",
  seat_taken: "Somebody else got to that seat first.",
  invalid_token: "This browser no longer holds a seat here, so you are watching.",
};

/** @param {Refusal} refusal @param {Record<string, string>} [gamesOwn] */
export function reasonFor({ code, message }, gamesOwn) {
  /** @type {Record<string, string>} */
  const reasons = { ...FOR_PLAYERS, ...gamesOwn };
  return reasons[code] ?? message;
}
