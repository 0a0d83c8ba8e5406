import { Hourglass } from "../art/hourglass.js";
import { classes, html } from "./html.js";
import { useBeat } from "./loading.js";

const URGENT_MS = 10_000;

/**
 * Milliseconds left, kept fresh. Use it in a small component, which it renders ten times a second.
 * @param {() => number} now usually `table.now`
 * @param {number} until
 */
export function useTimeLeft(now, until) {
  useBeat(100);
  return Math.max(0, until - now());
}

/** "1:05" @param {number} ms */
export function minutesAndSeconds(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A draining hourglass with the time left beside it. `total` is what a full glass holds.
 * @param {{ now: () => number, until: number, total: number, label?: string }} props
 */
export function Countdown({ now, until, total, label = "Time left" }) {
  const left = useTimeLeft(now, until);
  return html`
    <span class=${classes("countdown", { urgent: left < URGENT_MS })} role="timer" aria-label=${label}>
      <${Hourglass} sand=${left / total} />${minutesAndSeconds(left)}
    </span>`;
}
