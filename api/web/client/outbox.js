// A seat's actions, sent one at a time and in order. Each is written down with its Idempotency-Key
// before it leaves, so after a reload it is sent again as a repeat: neither lost nor done twice.

/** @import { Acted, Acting } from "../types.js" */

import { act } from "./api.js";
import { newKey } from "./http.js";
import { tabShelf } from "./storage.js";

/** @typedef {{ key: string, body: Acting }} Letter */

/**
 * @typedef {object} Sender
 * @property {(answer: Acted) => void} onAccepted
 * @property {(error: unknown) => void} onRefused
 */

export class Outbox {
  /** @type {Letter[]} oldest first; the first is on its way */
  letters;
  /** @type {Map<string, (accepted: boolean) => void>} */
  #waiting = new Map();
  #closed = new AbortController();
  #id;
  #token;
  #sender;

  /** @param {string} id @param {string} token @param {Sender} sender */
  constructor(id, token, sender) {
    this.#id = id;
    this.#token = token;
    this.#sender = sender;
    this.letters = tabShelf.get(`outbox:${id}`, []);
    this.#deliver();
  }

  /** @param {Acting} body @returns {Promise<boolean>} whether the server accepted it */
  post(body) {
    const key = newKey();
    this.#keep([...this.letters, { key, body }]);
    if (this.letters.length === 1) this.#deliver();
    return new Promise((resolve) => this.#waiting.set(key, resolve));
  }

  /** What is unanswered stays written down, for the next visit. */
  close() {
    this.#closed.abort();
  }

  /** @param {Letter[]} letters */
  #keep(letters) {
    this.letters = letters;
    tabShelf.set(`outbox:${this.#id}`, letters.length ? letters : null);
  }

  async #deliver() {
    const { signal } = this.#closed;
    while (this.letters.length) {
      const [{ key, body }] = this.letters;
      const sending = { token: this.#token, key, tries: Infinity, signal };
      const [outcome] = await Promise.allSettled([act(this.#id, body, sending)]);
      if (signal.aborted) return;
      this.#keep(this.letters.slice(1));
      if (outcome.status === "fulfilled") this.#sender.onAccepted(outcome.value);
      else this.#sender.onRefused(outcome.reason);
      this.#waiting.get(key)?.(outcome.status === "fulfilled");
      this.#waiting.delete(key);
    }
  }
}
