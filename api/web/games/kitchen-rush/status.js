/** @import { Table, Target, View } from "./types.js" */

import { Icon } from "../../art/icons.js";
import { Money, Reputation } from "../../art/rewards.js";
import { Countdown } from "../../ui/countdown.js";
import { DialogButton } from "../../ui/dialog.js";
import { classes, html } from "../../ui/html.js";
import { Floor } from "./floor.js";
import { RecordSheet } from "./record-sheet.js";
import { MEASURES } from "./words.js";

/** @param {{ table: Table }} props */
export function Status({ table }) {
  const { phase, shift, ends_at_ms, coins, salaries, reputation, rules } = table.view;
  return html`
    <div class="kr-status">
      ${ends_at_ms !== null && phase === "shift" && html`<${Countdown} now=${table.now} until=${ends_at_ms} total=${table.view.shift_ms} ticks=${table.playing} />`}
      <span class="kr-figure"><b>${shift}/4</b>shift</span>
      <span class="kr-figure"><${Money} amount=${coins} />in the box</span>
      <span class="kr-figure"><${Money} amount=${salaries} />salaries</span>
      ${rules.includes("reputation") && html`<span class="kr-figure"><${Reputation} amount=${reputation} />reputation</span>`}
      <${DialogButton} class="button small" label="More" title="The restaurant">
        ${phase === "shift" && html`<${Floor} table=${table} />`}<${RecordSheet} table=${table} />
      <//>
    </div>`;
}

/**
 * `only` leaves out the other seats' targets, and `targets` stands in for the present ones.
 * @param {{ table: Table, only?: number | null, targets?: Target[] }} props
 */
export function Goal({ table: { view, you, nameOf }, only = null, targets = afterSalaries(view) }) {
  const shown = targets.filter(({ seat }) => only === null || (seat ?? only) === only);
  /** @param {number | null} seat */
  const whose = (seat) =>
    only === null && seat !== null && `${seat === you ? "You" : nameOf(seat)}: `;
  return html`
    <ul class="kr-goal bare" aria-label="Goal">
      ${shown.map(({ measure, seat, need, have }) => {
        const filled = `${Math.round((100 * Math.max(0, have)) / Math.max(1, need))}%`;
        return html`
          <li class=${classes("", { met: have >= need })} style=${{ "--filled": filled }}>
            <${Icon} name=${have >= need ? "check" : "flag"} />
            <span>${whose(seat)}${MEASURES[measure]}</span><b>${have}/${need}</b>
          </li>`;
      })}
    </ul>`;
}

/** Until a shift has been paid for, the coins in the box flatter the goal. @param {View} view */
function afterSalaries({ goal, phase, coins, salaries }) {
  const unpaid = phase === "setup" || phase === "shift";
  return goal.targets.map((target) =>
    unpaid && target.measure === "coins" ? { ...target, have: coins - salaries } : target,
  );
}
