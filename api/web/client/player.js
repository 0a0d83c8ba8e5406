// The player that this browser is. It is made when it first sits down, and every tab shares it.

import { createPlayer, renamePlayer } from "./api.js";
import { isDeadToken, newKey } from "./http.js";
import { browserShelf } from "./storage.js";

/** @typedef {{ id: string, token: string }} Player */

/** @returns {Player | undefined} */
export const thisPlayer = () => browserShelf.get("player", undefined);

export const lastName = () => browserShelf.get("name", "");

/** @param {Player} player @param {string} name */
export function becomePlayer({ id, token }, name) {
  browserShelf.set("player", { id, token });
  browserShelf.set("name", name);
}

/** Lets go of a token that the server no longer knows, unless another tab has replaced it. @param {string} token */
export function forgetPlayer(token) {
  if (thisPlayer()?.token !== token) return;
  browserShelf.set("player", null);
  browserShelf.set("player-key", newKey());
}

/**
 * This browser's player, under this name. One is made if there is none, or its token has died.
 * @param {string} name @returns {Promise<Player>}
 */
export async function playerNamed(name) {
  const known = thisPlayer();
  // Every tab sends the same key and body, so two that ask at once get the same player.
  const player = known ?? (await createPlayer("Guest", playerKey()));
  try {
    await renamePlayer(name, player.token);
  } catch (error) {
    if (!known || !isDeadToken(error)) throw error;
    forgetPlayer(known.token);
    return playerNamed(name);
  }
  becomePlayer(player, name);
  return player;
}

function playerKey() {
  const key = browserShelf.get("player-key", newKey());
  browserShelf.set("player-key", key);
  return key;
}

// Stored long before it is needed, since one tab's write takes a moment to reach another.
playerKey();
