/** @import { Table } from "./types.js" */

import { Icon } from "../../art/icons.js";
import { Money, Reputation } from "../../art/rewards.js";
import { Countdown } from "../../ui/countdown.js";
import { DialogButton } from "../../ui/dialog.js";
import { classes, html } from "../../ui/html.js";
import { RecordSheet } from "./record-sheet.js";
import { MEASURES } from "./words.js";

/** @param {{ table: Table }} props */
export function Status({ table }) {
  const { phase, shift, ends_at_ms, coins, salaries, reputation, rules } = table.view;
  return html`
    <div class="kr-status">
      ${ends_at_ms !== null && phase === "shift" && html`<${Countdown} now=${table.now} until=${ends_at_ms} total=${table.view.shift_ms} />`}
      <span class="kr-figure"><b>${shift}/4</b>shift</span>
      <span class="kr-figure"><${Money} amount=${coins} />in the box</span>
      <span class="kr-figure"><${Money} amount=${salaries} />salaries</span>
      ${rules.includes("reputation") && html`<span class="kr-figure"><${Reputation} amount=${reputation} />reputation</span>`}
      <${DialogButton} class="button small" label="Sheet" title="Record sheet"><${RecordSheet} table=${table} /><//>
    </div>`;
}

/** @param {{ table: Table, only?: number | null }} props `only` leaves out the other seats' targets. */
export function Goal({ table: { view, you, nameOf }, only = null }) {
  const targets = view.goal.targets.filter(({ seat }) => only === null || (seat ?? only) === only);
  /** @param {number | null} seat */
  const whose = (seat) => seat !== null && `${seat === you ? "You" : nameOf(seat)}: `;
  return html`
    <ul class="kr-goal bare" aria-label="Goal">
      ${targets.map(({ measure, seat, need, have: now }) => {
        // Until a shift has been paid for, the coins in the box flatter the goal.
        const unpaid = measure === "coins" && ["setup", "shift"].includes(view.phase);
        const have = unpaid ? now - view.salaries : now;
        const filled = `${Math.round((100 * Math.max(0, have)) / Math.max(1, need))}%`;
        return html`
          <li class=${classes("", { met: have >= need })} style=${{ "--filled": filled }}>
            <${Icon} name=${have >= need ? "check" : "flag"} />
            <span>${whose(seat)}${MEASURES[measure]}</span><b>${have}/${need}</b>
          </li>`;
      })}
    </ul>`;
}
