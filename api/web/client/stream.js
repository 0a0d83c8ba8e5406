// Follows a game through dropped links, sleep and restarts. EventSource's own retry will not do: it
// gives up on any error status, never says which, and does not notice a link that died in silence.

/** @import { Snapshot, Step } from "../types.js" */
/** @import { ServerClock } from "./server-clock.js" */
/** @import { Ticket } from "./tickets.js" */

import { readGame, streamUrl } from "./api.js";
import { backoffMs, Refusal } from "./http.js";

/** The server pings every 10 s. */
const SILENCE_MS = 25_000;

/**
 * @typedef {object} Follower
 * @property {ServerClock} clock
 * @property {() => number} cursor the version of the last step held
 * @property {(step: Step) => void} onStep
 * @property {(game: Snapshot) => void} onSnapshot
 * @property {(connected: boolean) => void} onLink
 * @property {(refusal: Refusal) => void} onRefused the token or the game is gone, for good
 */

export class Stream {
  #ticket;
  #follower;
  #failures = 0;
  #timer = 0;
  #attempt = new AbortController();
  #listening = new AbortController();

  /** @param {Ticket} ticket @param {Follower} follower */
  constructor(ticket, follower) {
    this.#ticket = ticket;
    this.#follower = follower;
    const { signal } = this.#listening;
    const wake = () => document.hidden || this.#connect();
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#retry(), { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    this.#connect();
  }

  close() {
    this.#listening.abort();
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#attempt.abort();
    this.#attempt = new AbortController();
  }

  #retry() {
    this.#hangUp();
    this.#follower.onLink(false);
    this.#timer = setTimeout(() => this.#connect(), backoffMs(this.#failures++));
  }

  /** A plain read comes first: it sets the clock, and if we are refused it says why. */
  async #connect() {
    this.#hangUp();
    const { signal } = this.#attempt;
    const asked = performance.now();
    try {
      const game = await readGame(this.#ticket.id, { token: this.#ticket.token, tries: 1 });
      if (signal.aborted) return;
      this.#follower.clock.set(game.server_time, performance.now() - asked);
      this.#follower.onSnapshot(game);
      this.#listen(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal) || error.status >= 429) return this.#retry();
      this.close();
      this.#follower.onRefused(error);
    }
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const follower = this.#follower;
    const { id, watchToken } = this.#ticket;
    const source = new EventSource(streamUrl(id, follower.cursor(), watchToken));
    signal.addEventListener("abort", () => source.close());
    source.addEventListener("error", () => this.#retry());

    /** @template T @param {string} frame @param {(data: T) => void} handle */
    const on = (frame, handle) =>
      source.addEventListener(frame, ({ data }) => {
        this.#expectWord();
        handle(JSON.parse(data));
      });
    on("step", follower.onStep);
    on("ping", (/** @type {{ server_time: string }} */ ping) => {
      follower.clock.notBefore(ping.server_time);
    });
    on("snapshot", (/** @type {Snapshot} */ game) => {
      this.#failures = 0;
      if (game.status === "finished") this.close();
      follower.clock.notBefore(game.server_time);
      follower.onLink(true);
      follower.onSnapshot(game);
    });
    this.#expectWord();
  }

  #expectWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }
}
