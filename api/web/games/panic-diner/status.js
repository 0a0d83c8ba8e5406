/** @import { Table, View } from "./types.js" */

import { Art } from "../../art/art.js";
import { Icon } from "../../art/icons.js";
import { star, trophy } from "../../art/rewards.js";
import { Countdown } from "../../ui/countdown.js";
import { DialogButton } from "../../ui/dialog.js";
import { classes, html } from "../../ui/html.js";
import { WaitButton } from "../../ui/together.js";
import { counted } from "../../ui/words.js";
import { ChallengeCard, Emblem } from "./challenge.js";

export const DAY_MS = 90_000;
const DAYS = [1, 2, 3, 4, 5, 6, 7];

export const BLUNDERS = {
  unsung: "somebody did not sing",
  missed_shout: "somebody forgot to shout",
  woke_the_cat: "the cat woke up",
};

/** @param {{ table: Table }} props */
export function Status({ table }) {
  const { challenge, day, ends_at_ms, stars_left } = table.view;
  if (!challenge || ends_at_ms === null) return null;
  const label = html`<${Emblem} challenge=${challenge} /><span>Day ${day}: ${challenge.name}</span>`;
  return html`
    <div class="pd-status">
      <${DialogButton} class="button small pd-today" label=${label} title="Today's challenge">
        <${ChallengeCard} table=${table} challenge=${challenge} />
      <//>
      ${
        challenge.kind === "event" &&
        html`<span class="pd-stars" role="img" aria-label="${counted(stars_left, "star")} to go">
          <${Art}>${star}<//>${stars_left} to go
        </span>`
      }
      <${Countdown} now=${table.now} until=${ends_at_ms} total=${DAY_MS} />
      <${WaitButton} table=${table} />
    </div>`;
}

/** Today's rule stays in sight. @param {{ table: Table }} props */
export function Reminder({ table: { view, nameOf } }) {
  const { challenge, spoiled, appointed } = view;
  if (spoiled) {
    return html`<p class="pd-reminder spoiled" role="alert">
      <${Icon} name="warning" /> No award today: ${BLUNDERS[spoiled]}.
    </p>`;
  }
  return html`<p class="pd-reminder">
    ${appointed !== null && html`<b>${challenge?.role}: ${nameOf(appointed)}. </b>`}${challenge?.text}
  </p>`;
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
