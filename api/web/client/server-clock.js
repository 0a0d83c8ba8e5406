/** @import { Snapshot } from "../types.js" */

/** The server's time, kept as an offset from a timer that the device's own clock cannot upset. */
export class ServerClock {
  #offset = 0;

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * Starts afresh from an answer, which was stamped about half a round trip ago.
   * @param {string} serverTime @param {number} roundTripMs
   */
  set(serverTime, roundTripMs) {
    // A very slow answer was more likely held up before its stamp than after.
    const age = Math.min(roundTripMs / 2, 250);
    this.#offset = Date.parse(serverTime) + age - performance.now();
  }

  /** Any time that the server has told us is already past. @param {string} serverTime */
  notBefore(serverTime) {
    this.#offset = Math.max(this.#offset, Date.parse(serverTime) - performance.now());
  }

  /** @param {Snapshot} game */
  gameTime({ clock, status, server_time }) {
    if (status !== "playing" || clock.paused || clock.mode !== "real") return clock.now_ms;
    return clock.now_ms + Math.max(0, this.now() - Date.parse(server_time)) * clock.speed;
  }
}
