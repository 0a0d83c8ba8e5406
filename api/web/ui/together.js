// What the real-time games share: getting ready together, and letting a stepped clock move on.

/** @import { Table } from "../games/game.js" */

import { Icon } from "../art/icons.js";
import { agreed } from "./ask.js";
import { html } from "./html.js";
import { listed } from "./words.js";

/** @typedef {Table<"panic-diner" | "kitchen-rush">} RealTimeTable */

/**
 * `warning` says what being ready would forfeit, to be confirmed first.
 * @param {{ table: RealTimeTable, ready: number[], label: string, warning?: string }} props
 */
export function ReadyBar({ table: { game, you, playing, act, nameOf }, ready, label, warning }) {
  if (game.status === "finished") return null;
  const others = game.seats.filter(({ seat }) => seat !== you && !ready.includes(seat));
  // Bots hold back until the people are ready, so they are never what holds the team up.
  const people = others.filter(({ bot, resigned, away }) => !bot && !resigned && !away);
  const awaited = people.map(({ seat }) => nameOf(seat));
  async function getReady() {
    if (warning && !(await agreed({ title: `${label}?`, text: warning, yes: "Yes, go on" })))
      return;
    act({ type: "ready" });
  }
  return html`
    <div class="ready-bar">
      ${
        playing &&
        you !== null &&
        !ready.includes(you) &&
        html`<button class="button primary" onClick=${getReady}>
          <${Icon} name="play" />${label}
        </button>`
      }
      <p class="hint" role="status">
        ${awaited.length ? `Waiting for ${listed(awaited)}.` : playing && "Everybody else is ready."}
      </p>
    </div>`;
}

/** Under the stepped clock, time stands still until every seat has acted or waits. @param {{ table: RealTimeTable }} props */
export function WaitButton({ table: { game, playing, legal, act } }) {
  if (!playing || game.clock.mode !== "stepped") return null;
  return html`
    <button class="button small" aria-disabled=${legal.length === 0} onClick=${() => act({ type: "wait" })}>
      Wait
    </button>`;
}
