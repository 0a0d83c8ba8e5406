/** @import { Table } from "./types.js" */

import { html } from "../../ui/html.js";
import { useEffect } from "../../vendor/hooks.js";
import { ShiftAccount } from "./account.js";
import { ChefsBoard, DiningRoom } from "./boards.js";
import { Cards, EventCard, TaskCards } from "./cards.js";
import { Dock } from "./dock.js";
import { useRack } from "./hourglasses.js";
import { Office } from "./office.js";
import { RecordSheet } from "./record-sheet.js";
import { Stations } from "./stations.js";
import { Goal, Status } from "./status.js";
import { Stocks } from "./stocks.js";
import { OUTCOMES } from "./words.js";

export { narrate } from "./log.js";
export { predict } from "./predict.js";

export const stylesheets = ["kitchen", "stations", "cards", "dock", "office"].map(
  (name) => new URL(`./styles/${name}.css`, import.meta.url),
);

export const endings = { ...OUTCOMES, campaign_complete: "All seven scenarios are won." };

export const refusals = {
  shift_not_running: "The shift is over.",
  sand_still_running: "Your hourglasses are all at work. Wait for one to run out.",
  no_task: "Your sand ran out there. Turn another hourglass to go on.",
  table_empty: "Somebody got to that patron first.",
  not_on_offer: "That is no longer on offer.",
};

/** @param {{ table: Table }} props */
export function Outcome({ table }) {
  const { score, title } = table.game.result ?? {};
  if (!title) return html`<${Goal} table=${table} />`;
  return html`<p>With ${score} points, ${table.view.record_sheet.restaurant_name} earns the title <b>${title}</b>.</p>`;
}

/** @param {{ table: Table }} props */
export function Screen({ table }) {
  const { phase } = table.view;
  // Each phase begins at the top of a page that a phone has to scroll.
  useEffect(() => {
    if (table.playing) scrollTo(0, 0);
  }, [phase]);
  return html`
    <div class="kr">
      ${phase !== "finished" && html`<${Status} table=${table} />`}
      ${phase === "shift" ? html`<${Shift} table=${table} />` : html`<${Closed} table=${table} />`}
    </div>`;
}

/** @param {{ table: Table }} props */
function Shift({ table }) {
  const { view, you, playing } = table;
  const rack = useRack(table);
  return html`
    <${Goal} table=${table} only=${you} />
    <${EventCard} table=${table} />
    <${Floor} table=${table}>
      <${Stations} table=${table} rack=${rack} /><${TaskCards} table=${table} />
    <//>
    ${playing && you !== null && html`<${Dock} table=${table} chef=${view.chefs[you]} rack=${rack} />`}`;
}

/** @param {{ table: Table }} props */
function Closed({ table }) {
  const { phase, last_shift, attempt } = table.view;
  const over = phase === "investing" || phase === "finished";
  // A new scenario starts with a clean page, but a retry shows what went wrong.
  const account = (phase !== "setup" || attempt > 1) && last_shift;
  return html`
    <div class="kr-desk">
      ${phase === "between_shifts" && account && html`<${ShiftAccount} table=${table} account=${account} />`}
      ${phase !== "finished" && html`<${Office} table=${table} />`}
      ${phase !== "between_shifts" && account && html`<${ShiftAccount} table=${table} account=${account} />`}
      ${over && html`<section class="panel stack"><h2>Record sheet</h2><${RecordSheet} table=${table} /></section>`}
    </div>
    ${!over && html`<${Floor} table=${table} />`}`;
}

/** @param {{ table: Table, children?: import("../game.js").Markup }} props */
function Floor({ table, children }) {
  const { chefs } = table.view;
  const you = table.you ?? 0;
  const [first, ...others] = [...chefs.slice(you), ...chefs.slice(0, you)].map(
    (chef) => html`<${ChefsBoard} key=${chef.seat} table=${table} chef=${chef} />`,
  );
  return html`
    <div class="kr-floor">
      <div>${children}<${Stocks} table=${table} /><${Cards} table=${table} /></div>
      <div>${first}<${DiningRoom} table=${table} />${others}</div>
    </div>`;
}
