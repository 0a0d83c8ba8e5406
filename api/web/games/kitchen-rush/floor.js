/** @import { Table } from "./types.js" */

import { html } from "../../ui/html.js";
import { ChefsBoard, DiningRoom } from "./boards.js";
import { Cards } from "./cards.js";
import { Stocks } from "./stocks.js";

/** The whole restaurant at a glance, with nothing to press. @param {{ table: Table }} props */
export const Floor = ({ table }) => html`
  <div class="kr-floor">
    <div class="stack"><${Stocks} table=${table} /><${Cards} table=${table} /></div>
    <div class="stack">
      <${DiningRoom} table=${table} />
      ${table.view.chefs.map((chef) => html`<${ChefsBoard} key=${chef.seat} table=${table} chef=${chef} />`)}
    </div>
  </div>`;
