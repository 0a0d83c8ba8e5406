// A running shift, all on one screen.

/** @import { Table } from "./types.js" */

import { classes, html } from "../../ui/html.js";
import { ChefsBoard, DiningRoom } from "./boards.js";
import { EventCard, TaskCards } from "./cards.js";
import { Dock } from "./dock.js";
import { useRack } from "./hourglasses.js";
import { Stations } from "./stations.js";
import { Goal, Status } from "./status.js";
import { Patrons, useSundaeOffer } from "./tasks/dining-room.js";

/** @param {{ table: Table }} props */
export function Shift({ table }) {
  const { view, you, playing } = table;
  const rack = useRack(table);
  const chef = playing && you !== null ? view.chefs[you] : undefined;
  const offer = useSundaeOffer(chef);
  const others = view.chefs.filter((each) => each !== chef);
  return html`
    <div class=${classes("kr kr-shift", { watching: !chef })}>
      <div class="kr-head">
        <${Status} table=${table} /><${Goal} table=${table} only=${you} /><${EventCard} table=${table} />
      </div>
      <${Stations} table=${table} rack=${rack}>
        ${
          chef?.task?.station === "dining_room"
            ? html`<div class="kr-dining"><div class="kr-cards"><${Patrons} table=${table} chef=${chef} offer=${offer} /></div></div>`
            : html`<${DiningRoom} table=${table} />`
        }
      <//>
      <${TaskCards} table=${table} />
      ${chef && html`<${Dock} table=${table} chef=${chef} rack=${rack} offer=${offer} />`}
      <div class="kr-others">
        ${others.map((each) => html`<${ChefsBoard} key=${each.seat} table=${table} chef=${each} />`)}
      </div>
    </div>`;
}
