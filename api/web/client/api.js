// The routes of the public API that the client uses.

/** @import * as T from "../types.js" */
/** @import { Sending } from "./http.js" */

import { request } from "./http.js";

/** @param {string} id */
const game = (id) => `v1/games/${encodeURIComponent(id)}`;

export async function listRulesets() {
  /** @type {{ rulesets: T.Ruleset[] }} */
  const { rulesets } = await request("GET", "v1/rulesets", { tries: Infinity });
  return rulesets;
}

/** @type {(ruleset: string) => Promise<unknown>} */
export const readHousePack = (ruleset) => request("GET", `v1/rulesets/${ruleset}/content`);

export async function listLobbies() {
  /** @type {{ games: T.Summary[] }} */
  const { games } = await request("GET", "v1/games?status=lobby&limit=50", { tries: 1 });
  return games;
}

/** @type {(body: T.NewGame | Blob, apiKey?: string) => Promise<T.Created>} */
export const createGame = (body, apiKey) => request("POST", "v1/games", { body, apiKey });

/** @type {(file: Blob, apiKey?: string) => Promise<T.Imported>} */
export const importGame = (file, apiKey) => request("POST", "v1/imports", { body: file, apiKey });

/** @type {(id: string, version: number, apiKey?: string) => Promise<T.Created>} */
export const forkGame = (id, version, apiKey) =>
  request("POST", `${game(id)}/forks`, { body: { version }, apiKey });

/** @type {(id: string, sending: Sending) => Promise<T.Rematched>} */
export const rematch = (id, sending) => request("POST", `${game(id)}/rematch`, sending);

/** @type {(id: string, sending?: Sending) => Promise<T.Snapshot>} */
export const readGame = (id, sending) => request("GET", game(id), sending);

/** @type {(id: string, version: number, token?: string) => Promise<T.Snapshot>} */
export const readPast = (id, version, token) =>
  request("GET", `${game(id)}?version=${version}`, { token });

/** @type {(id: string) => Promise<unknown>} */
export const readContent = (id) => request("GET", `${game(id)}/content`, { tries: Infinity });

/** @type {(id: string, body: T.Joining, sending: Sending) => Promise<T.Joined>} */
export const takeSeat = (id, body, sending) =>
  request("POST", `${game(id)}/seats`, { ...sending, body });

/** @type {(id: string, seat: number, token?: string) => Promise<null>} */
export const freeSeat = (id, seat, token) =>
  request("DELETE", `${game(id)}/seats/${seat}`, { token });

/** @type {(id: string, seat: number, token?: string) => Promise<T.Joined>} */
export const reissueTokens = (id, seat, token) =>
  request("POST", `${game(id)}/seats/${seat}/tokens`, { token, body: {} });

/** @type {(id: string, body: T.Acting, sending: Sending) => Promise<T.Acted>} */
export const act = (id, body, sending) =>
  request("POST", `${game(id)}/actions`, { ...sending, body });

/** @type {(id: string, token?: string) => Promise<null>} */
export const abortGame = (id, token) => request("DELETE", game(id), { token });

/** @param {string} id */
export const exportUrl = (id) => `${game(id)}/export`;

/** @param {string} id @param {number} after @param {string} [watchToken] */
export function streamUrl(id, after, watchToken) {
  const query = new URLSearchParams({ after: String(after) });
  if (watchToken) query.set("watch_token", watchToken);
  return `${game(id)}/stream?${query}`;
}
