// What the real-time games share: getting ready together, and letting a stepped clock move on.

/** @import { Table } from "../games/game.js" */

import { Icon } from "../art/icons.js";
import { html } from "./html.js";
import { listed } from "./words.js";

/** @typedef {Table<"panic-diner" | "kitchen-rush">} RealTimeTable */

/** @param {{ table: RealTimeTable, ready: number[], label: string }} props */
export function ReadyButton({ table: { game, you, playing, act, nameOf }, ready, label }) {
  if (game.status === "finished") return null;
  const others = game.seats.filter(({ seat }) => seat !== you && !ready.includes(seat));
  // Bots hold back until the people are ready, so they are never what holds the team up.
  const people = others.filter(({ bot, resigned }) => !bot && !resigned);
  const awaited = people.map(({ seat }) => nameOf(seat));
  return html`
    ${
      playing &&
      you !== null &&
      !ready.includes(you) &&
      html`<button class="button primary" onClick=${() => act({ type: "ready" })}>
        <${Icon} name="play" />${label}
      </button>`
    }
    <p class="hint" role="status">
      ${awaited.length ? `Waiting for ${listed(awaited)}.` : playing && "Everybody else is ready."}
    </p>`;
}

/** Under the stepped clock, time stands still until every seat has acted or waits. @param {{ table: RealTimeTable }} props */
export function WaitButton({ table: { game, playing, legal, act } }) {
  if (!playing || game.clock.mode !== "stepped") return null;
  return html`
    <button class="button small" aria-disabled=${legal.length === 0} onClick=${() => act({ type: "wait" })}>
      Wait
    </button>`;
}
