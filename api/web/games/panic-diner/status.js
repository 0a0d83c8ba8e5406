/** @import { Table, View } from "./types.js" */

import { Art } from "../../art/art.js";
import { Icon } from "../../art/icons.js";
import { star, trophy } from "../../art/rewards.js";
import { Countdown } from "../../ui/countdown.js";
import { DialogButton } from "../../ui/dialog.js";
import { classes, html } from "../../ui/html.js";
import { WaitButton } from "../../ui/together.js";
import { counted } from "../../ui/words.js";
import { lastBlunder } from "./blunders.js";
import { ChallengeCard, Emblem } from "./challenge.js";
import { instruction } from "./duties.js";

export const DAY_MS = 90_000;
const DAYS = [1, 2, 3, 4, 5, 6, 7];

/** Today's rule, the stars and the clock. @param {{ table: Table }} props */
export function Status({ table }) {
  const { challenge, day, ends_at_ms, stars_left, spoiled } = table.view;
  if (!challenge || ends_at_ms === null) return null;
  const rule = spoiled
    ? html`<span role="alert"><b>No award today:</b> ${lastBlunder(table) ?? "the challenge was broken"}.</span>`
    : html`<span><b>${challenge.name}.</b> ${instruction(challenge)}</span>`;
  return html`
    <div class="pd-status">
      <${DialogButton} class=${classes("pd-today", { spoiled })} title="Day ${day}"
        label=${html`<${Emblem} challenge=${challenge} />${rule}`}>
        <${ChallengeCard} table=${table} challenge=${challenge} />
      <//>
      <div class="pd-clock">
        <${Countdown} now=${table.now} until=${ends_at_ms} total=${DAY_MS} ticks=${table.playing} />
        ${
          challenge.kind === "event" &&
          html`<span class="pd-stars" role="img" aria-label="${counted(stars_left, "star")} to go">
            <${Art}>${star}<//>${stars_left} to go
          </span>`
        }
      </div>
      <${WaitButton} table=${table} />
    </div>`;
}

/** @param {{ view: View }} props */
export const Week = ({ view: { awards, day } }) => html`
  <ol class="pd-week bare" aria-label="The week">
    ${DAYS.map((number) => {
      const won = awards[number - 1];
      const played = number <= awards.length;
      return html`
        <li class=${classes("", { won, played, today: !played && number === day })}>
          ${won && html`<${Art} label="Day ${number} won">${trophy}<//>`}
          ${played && !won && html`<${Icon} name="close" label="Day ${number} lost" />`}
          ${!played && number}
        </li>`;
    })}
  </ol>`;
