/** @import { Challenge, Table } from "./types.js" */

import { Choice } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { ReadyButton } from "../../ui/together.js";
import { counted } from "../../ui/words.js";
import { ChallengeCard } from "./challenge.js";
import { dayInWords } from "./log.js";
import { Week } from "./status.js";
import { Controls } from "./tools.js";

/** @param {{ table: Table, challenge: Challenge }} props */
export function Briefing({ table, challenge }) {
  const { view, steps } = table;
  const ready = view.players.filter((waiter) => waiter.ready).map(({ seat }) => seat);
  const yesterday = steps
    .flatMap(({ events }) => [...events])
    .find((event) => event.type === "day_ended" && event.day === view.day - 1);
  const aim =
    challenge.kind === "guest"
      ? "Serve the guest together in 90 seconds. Other orders earn no stars today."
      : `Take ${counted(view.stars_a_day, "star")} together in 90 seconds, one for each order.`;
  return html`
    <section class="pd-briefing panel stack">
      <${Week} view=${view} />
      ${
        yesterday?.type === "day_ended" &&
        html`<p class="pd-yesterday ${yesterday.won ? "won" : "lost"}" role="status">${dayInWords(yesterday)}</p>`
      }
      <h2 data-prompt>Day ${view.day} of 7</h2>
      <${ChallengeCard} table=${table} challenge=${challenge} />
      <p><b>${aim}</b></p>
      ${challenge.role && html`<${Appointment} table=${table} role=${challenge.role} />`}
      <${ReadyButton} table=${table} ready=${ready} label="Ready" />
      <${Controls} karaoke=${challenge.id === "karaoke_night"} />
    </section>`;
}

/** @param {{ table: Table, role: string }} props */
function Appointment({ table: { view, legal, act, nameOf }, role }) {
  if (!legal.length) {
    return html`<p>${role}: <b>${view.appointed === null ? "not chosen yet" : nameOf(view.appointed)}</b></p>`;
  }
  return html`
    <${Choice} label="Who is the ${role}?" choices=${view.players.map(({ seat }) => [seat, nameOf(seat)])}
      value=${view.appointed} onChange=${(/** @type {number} */ seat) => act({ type: "appoint", seat })} />`;
}
