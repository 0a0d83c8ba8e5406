/** @import { Rack } from "./hourglasses.js" */
/** @import { Station, Table } from "./types.js" */

import { Art } from "../../art/art.js";
import { classes, html } from "../../ui/html.js";
import { counted } from "../../ui/words.js";
import { hasRoom } from "./figures.js";
import { FITTINGS } from "./fittings.js";
import { Running } from "./hourglasses.js";
import { STATIONS } from "./words.js";

/** @param {{ table: Table, rack: Rack }} props */
export function Stations({ table, rack }) {
  const stations = /** @type {Station[]} */ (Object.keys(STATIONS));
  return html`
    <div class="kr-stations" role="group" aria-label="Stations" data-prompt>
      ${stations
        .filter((station) => station in table.view.spaces)
        .map(
          (station) =>
            html`<${Tile} key=${station} table=${table} rack=${rack} station=${station} />`,
        )}
    </div>`;
}

/** @param {{ table: Table, rack: Rack, station: Station }} props */
function Tile({ table, rack: { next, pick }, station }) {
  const { view, you, playing, act } = table;
  const task = you === null ? null : view.chefs[you].task;
  const here = task?.station === station;
  const glasses = view.hourglasses.filter((glass) => glass.station === station);
  const spaces = view.spaces[station];
  const free = spaces === null ? 1 : Math.max(0, spaces - glasses.length);
  const usable = playing && next && !next.station && hasRoom(view, station);
  const room = spaces === null ? "room for all" : counted(free, "free space");

  function turnHourglass() {
    // A double tap must not spend a second hourglass on a task that has just opened.
    if (!next || (here && !task.only)) return;
    act({ type: "place_hourglass", hourglass: next.id, station });
    pick("");
  }
  return html`
    <button class=${classes("kr-station", { here })}
      aria-current=${here} aria-disabled=${!usable} onClick=${turnHourglass}>
      <${Art}>${FITTINGS[station]}<//>
      <b>${STATIONS[station]}</b><span class="unseen">${room}</span>
      <span class="kr-spaces" aria-hidden="true">
        ${glasses.map((glass) => html`<${Running} key=${glass.id} table=${table} glass=${glass} />`)}
        ${Array.from({ length: free }, () => html`<span class="kr-space" />`)}
      </span>
    </button>`;
}
