// What this browser holds for each game that it is in: a seat's tokens, the host's, the invitation.

/** @import { Created, Joined } from "../types.js" */

import { newKey } from "./http.js";
import { browserShelf } from "./storage.js";

/**
 * @typedef {object} Ticket
 * @property {string} id
 * @property {number} touched
 * @property {string} [token]
 * @property {string} [watchToken]
 * @property {string} [hostToken]
 * @property {string} [inviteCode]
 * @property {string} [inviteUrl]
 * @property {{ key: string, name: string, seat?: number }} [joining] a seat asked for, and not yet answered
 * @property {string} [rematchKey] the Idempotency-Key with which a rematch is asked for
 */

/** @returns {Ticket[]} newest first */
export const allTickets = () => browserShelf.get("tickets", []);

/** @param {string} id @returns {Ticket} */
export const ticketFor = (id) => allTickets().find((each) => each.id === id) ?? { id, touched: 0 };

/** @param {string} id @param {Partial<Ticket>} changes */
export function stampTicket(id, changes) {
  const ticket = { ...ticketFor(id), ...changes, touched: Date.now() };
  browserShelf.set("tickets", [ticket, ...allTickets().filter((each) => each.id !== id)]);
}

/** @param {string} id */
export function tearUpTicket(id) {
  const others = allTickets().filter((each) => each.id !== id);
  browserShelf.set("tickets", others);
}

/** @param {Omit<Created, "game">} created */
export function keepHosting({ id, host_token, invite_code, invite_url }) {
  stampTicket(id, { hostToken: host_token, inviteCode: invite_code, inviteUrl: invite_url });
}

/** @param {Pick<Joined, "game" | "token" | "watch_token">} joined */
export function keepSeat({ game, token, watch_token }) {
  stampTicket(game.id, {
    token: token ?? undefined,
    watchToken: watch_token ?? undefined,
    joining: undefined,
  });
}

/**
 * Written down before it is sent, so that a reload asks for the same seat rather than a second.
 * @param {string} id @param {{ name: string, seat?: number, inviteCode?: string }} asking
 */
export function askForSeat(id, { name, seat, inviteCode }) {
  browserShelf.set("name", name);
  stampTicket(id, { joining: { key: newKey(), name, seat }, inviteCode });
}

export const lastName = () => browserShelf.get("name", "");
