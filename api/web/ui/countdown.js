import { Hourglass } from "../art/hourglass.js";
import { classes, html } from "./html.js";
import { useBeat } from "./loading.js";
import { useSoundOnRise } from "./sounds.js";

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

/** "1:05", or from an hour up "23 h 59 min" @param {number} seconds */
function timeInWords(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A draining hourglass with the time left beside it. `total` is what a full glass holds.
 * If `ticks`, the last ten seconds are heard.
 * @param {{ now: () => number, until: number, total: number, ticks?: boolean, label?: string }} props
 */
export function Countdown({ now, until, total, ticks = false, label = "Time left" }) {
  const left = useTimeLeft(now, until);
  const seconds = Math.ceil(left / 1000);
  const urgent = left < URGENT_MS;
  useSoundOnRise("tick", -seconds, ticks && urgent);
  return html`
    <span class=${classes("countdown", { urgent })} role="timer" translate=${false} aria-label=${label}>
      <${Hourglass} sand=${left / total} />${timeInWords(seconds)}
    </span>`;
}
