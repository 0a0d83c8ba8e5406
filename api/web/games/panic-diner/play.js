/** @import { Tool } from "./hand.js" */
/** @import { Table, View } from "./types.js" */

import { html } from "../../ui/html.js";
import { counted } from "../../ui/words.js";
import { useEffect, useState } from "../../vendor/hooks.js";
import { Briefing } from "./briefing.js";
import { handOf } from "./hand.js";
import { GuestCard, WaiterCard } from "./orders.js";
import { Reminder, Status, Week } from "./status.js";
import { Tabletop } from "./tabletop.js";
import { Tools } from "./tools.js";
import { Washer } from "./washer.js";

export { narrate } from "./log.js";
export { predict } from "./predict.js";

export const stylesheets = ["./diner.css", "./tabletop.css", "./cards.css"].map(
  (path) => new URL(path, import.meta.url),
);

export const endings = { week_over: "The week is over. It takes four awards to stay open." };

export const refusals = {
  day_not_started: "The day is over.",
  role_not_appointed: "First choose who has today's role.",
  token_taken: "Somebody got to that token first.",
  no_matching_plate: "That order has no empty plate for this dish in this colour.",
  not_washing: "Pick a dirty card first, then tap the tokens that match it.",
};

const RATINGS = {
  closed: "the diner has to close.",
  decent: "a decent diner, which stays open.",
  excellent: "an excellent diner!",
};

/** @param {View} view */
export const sings = (view) => view.challenge?.id === "karaoke_night";

/** @param {{ table: Table }} props */
export function Outcome({ table: { game, view } }) {
  const { awards, rating } = game.result ?? {};
  return html`
    <div class="stack">
      <${Week} view=${view} />
      ${rating && html`<p><b>${counted(awards ?? 0, "award")}:</b> ${RATINGS[rating]}</p>`}
    </div>`;
}

/** @param {{ table: Table }} props */
export function Screen({ table }) {
  const { phase, challenge, day } = table.view;
  // The button that starts a day, and the washer, may be far down a phone's page.
  useEffect(() => {
    if (table.playing) scrollTo(0, 0);
  }, [phase]);
  return phase === "briefing" && challenge
    ? html`<${Briefing} table=${table} challenge=${challenge} />`
    : html`<${Day} key=${day} table=${table} />`;
}

/** @param {{ table: Table }} props */
function Day({ table }) {
  const { view, you } = table;
  const [tool, setTool] = useState(/** @type {Tool} */ ("grab"));
  const hand = handOf(table);
  // Your own card comes first, and the others follow round the table.
  const waiters = [...view.players.slice(you ?? 0), ...view.players.slice(0, you ?? 0)];
  return html`
    <div class="pd">
      <${Status} table=${table} />
      <div class="pd-search">
        <${Tabletop} table=${table} hand=${hand} tool=${tool} />
        ${hand.works && html`<${Tools} table=${table} hand=${hand} tool=${tool} onTool=${setTool} />`}
      </div>
      <div class="pd-counter">
        <${GuestCard} table=${table} hand=${hand} />
        ${waiters.map((waiter) => html`<${WaiterCard} key=${waiter.seat} table=${table} hand=${hand} waiter=${waiter} />`)}
        <${Washer} table=${table} hand=${hand} />
        ${view.phase === "day" && html`<${Reminder} table=${table} />`}
      </div>
    </div>`;
}
