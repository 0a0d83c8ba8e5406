// A running shift, all on one screen.

/** @import { Table } from "./types.js" */

import { classes, html } from "../../ui/html.js";
import { ChefsBoard } from "./boards.js";
import { EventCard, TaskCards } from "./cards.js";
import { Dock } from "./dock.js";
import { useRack } from "./hourglasses.js";
import { Stations } from "./stations.js";
import { Goal, Status } from "./status.js";

/** @param {{ table: Table }} props */
export function Shift({ table }) {
  const { view, you, playing } = table;
  const rack = useRack(table);
  const chef = playing && you !== null ? view.chefs[you] : undefined;
  const others = view.chefs.filter((each) => each !== chef);
  return html`
    <div class=${classes("kr kr-shift", { watching: !chef })}>
      <div class="kr-head">
        <${Status} table=${table} /><${Goal} table=${table} only=${you} /><${EventCard} table=${table} />
      </div>
      <${Stations} table=${table} rack=${rack} />
      <${TaskCards} table=${table} />
      ${chef && html`<${Dock} table=${table} chef=${chef} rack=${rack} />`}
      <div class="kr-others">
        ${others.map((each) => html`<${ChefsBoard} key=${each.seat} table=${table} chef=${each} />`)}
      </div>
    </div>`;
}
