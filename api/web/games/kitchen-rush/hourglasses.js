/** @import { Glass, Table } from "./types.js" */

import { Hourglass } from "../../art/hourglass.js";
import { useTimeLeft } from "../../ui/countdown.js";
import { classes, html } from "../../ui/html.js";
import { useSoundOnRise } from "../../ui/sounds.js";
import { spelledOut } from "../../ui/words.js";
import { useState } from "../../vendor/hooks.js";
import { sandMs } from "./figures.js";
import { STATIONS } from "./words.js";

export const SPECIALIST = "specialist";

/** @typedef {ReturnType<typeof useRack>} Rack */

/** The hourglasses that you may turn, and which of them goes next. @param {Table} table */
export function useRack({ view, you, playing }) {
  const [picked, pick] = useState("");
  const glasses = view.hourglasses.filter(({ owner }) => owner === you || owner === null);
  const working = glasses.filter(({ on_strike }) => !on_strike);
  const rested = working.filter(({ owner, station }) => owner === you && !station);
  useSoundOnRise("sand", rested.length, playing);
  // With none free, the first to run out may be free by the time that the request arrives.
  const [soonest] = working.toSorted(
    (one, other) => (one.ends_at_ms ?? 0) - (other.ends_at_ms ?? 0),
  );
  const next = working.find(({ id, station }) => id === picked && !station) ?? soonest;
  return { glasses, next, pick };
}

/** @param {Glass} glass */
function frameOf({ id, owner }) {
  if (owner !== null) return `var(--seat-${owner})`;
  return id === SPECIALIST ? "var(--seat-3)" : "var(--muted)";
}

/** An hourglass at work, marked with its owner's number or a hired hand's initial. @param {{ table: Table, glass: Glass }} props */
export function Running({ table: { view, now }, glass }) {
  const left = useTimeLeft(now, glass.ends_at_ms ?? 0);
  const sand = glass.station ? left / sandMs(view, glass.station) : 0;
  return html`
    <span class="kr-running" aria-hidden="true" style=${{ "--seat": frameOf(glass) }}>
      <${Hourglass} sand=${sand} frame=${frameOf(glass)} />
      <i>${glass.owner === null ? glass.id[0].toUpperCase() : glass.owner + 1}</i>
      <span>${Math.ceil(left / 1000)}</span>
    </span>`;
}

/** @param {{ table: Table, rack: Rack }} props */
export function RackOfGlasses({ table, rack: { glasses, next, pick } }) {
  /** @param {Glass} glass */
  function button(glass) {
    const { id, owner, station, on_strike } = glass;
    const name = owner === null ? spelledOut(id) : "Yours";
    const idle = on_strike ? "on strike" : "free";
    const free = !station && !on_strike;
    return html`
      <button key=${id} class=${classes("kr-glass", { free })} aria-pressed=${free && glass === next}
        aria-disabled=${!free} onClick=${() => pick(id)}>
        <span class="unseen">${name}: ${station ? `at the ${STATIONS[station]}` : idle}</span>
        ${
          station
            ? html`<${Running} table=${table} glass=${glass} />`
            : html`<${Hourglass} sand=${0} frame=${frameOf(glass)} /><span aria-hidden="true">${on_strike ? "Strike" : name}</span>`
        }
      </button>`;
  }
  return html`<div class="kr-rack" role="group" aria-label="Your hourglasses">${glasses.map(button)}</div>`;
}
