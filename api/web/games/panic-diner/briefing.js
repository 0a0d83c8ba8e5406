/** @import { Challenge, Table } from "./types.js" */

import { Choice } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { ReadyBar } from "../../ui/together.js";
import { counted } from "../../ui/words.js";
import { lastBlunder } from "./blunders.js";
import { ChallengeCard } from "./challenge.js";
import { dayInWords } from "./log.js";
import { Week } from "./status.js";
import { Controls } from "./tools.js";

/** @param {{ table: Table, challenge: Challenge }} props */
export function Briefing({ table, challenge }) {
  const { view } = table;
  const ready = view.players.filter((waiter) => waiter.ready).map(({ seat }) => seat);
  const aim =
    challenge.kind === "guest"
      ? "Serve the guest together in 90 seconds. Other orders earn no stars today."
      : `Take ${counted(view.stars_a_day, "star")} together in 90 seconds, one for each order.`;
  return html`
    <section class="pd-briefing">
      <div class="panel">
        <${DayResult} table=${table} />
        <div class="pd-calendar"><h2 data-prompt>Day ${view.day} of 7</h2><${Week} view=${view} /></div>
        <${ChallengeCard} table=${table} challenge=${challenge} />
        <div class="stack">
          ${challenge.role && html`<${Appointment} table=${table} role=${challenge.role} />`}
          <p><b>${aim}</b></p>
          <${Controls} karaoke=${challenge.id === "karaoke_night"} />
        </div>
      </div>
      <${ReadyBar} table=${table} ready=${ready} label="Ready" />
    </section>`;
}

/** How the last day to be played ended. @param {{ table: Table }} props */
export function DayResult({ table }) {
  const events = table.steps.flatMap(({ events }) => [...events]);
  const end = events.findLast((event) => event.type === "day_ended");
  if (end?.day !== table.view.awards.length) return null;
  const { type } =
    events.findLast(({ type }) => type === "day_spoiled" || type === "day_started") ?? {};
  const revealed = events
    .slice(0, events.lastIndexOf(end))
    .findLast((event) => event.type === "challenge_revealed");
  const short = revealed?.challenge.kind === "event" && end.stars_left > 0;
  return html`
    <p class="pd-yesterday ${end.won ? "won" : "lost"}" role="status">
      ${dayInWords(end)}
      ${short && ` You were ${counted(end.stars_left, "star")} short.`}
      ${type === "day_spoiled" && ` ${lastBlunder(table)}.`}
    </p>`;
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
