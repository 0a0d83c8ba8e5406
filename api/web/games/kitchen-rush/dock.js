// What stays under the thumb: your hourglasses, and the controls of the task that you have open.

/** @import { Markup } from "../game.js" */
/** @import { Rack } from "./hourglasses.js" */
/** @import { AtWork, Chef, Station, Table } from "./types.js" */

import { html } from "../../ui/html.js";
import { WaitButton } from "../../ui/together.js";
import { useLayoutEffect, useRef } from "../../vendor/hooks.js";
import { RackOfGlasses } from "./hourglasses.js";
import { Reception, Waiting } from "./tasks/front-of-house.js";
import { Appliance, Shelves, Sink } from "./tasks/kitchen.js";
import { Market } from "./tasks/market.js";
import { STATIONS } from "./words.js";

/** @type {Record<Station, [string, (props: AtWork) => Markup]>} */
const TASKS = {
  reception: ["Seat new patrons", Reception],
  dining_room: ["Take an order", Waiting],
  market: ["Buy stock", Market],
  sink: ["Wash plates", Sink],
  cold_store: ["Add ingredients", Shelves],
  new_store: ["Add ingredients", Shelves],
  dry_store: ["Add ingredients", Shelves],
  spice_bag: ["Add spices", Shelves],
  stove: ["Cook a plate once", Appliance],
  fridge: ["Chill a plate once", Appliance],
  freezer: ["Scoops go on last", Shelves],
};

/** @param {{ table: Table, chef: Chef, rack: Rack }} props */
export function Dock({ table, chef, rack }) {
  const { task } = chef;
  const visit = task && `${task.station} ${task.hourglass}`;
  const controls = useKeyboardFollows(visit);
  const [job, Controls] = task ? TASKS[task.station] : [];
  const idle = rack.next?.station ? "Wait for your sand to run out" : "Choose a station";
  return html`
    <section class="kr-dock" aria-label="Your task" onKeyDown=${backToStations}>
      <div class="kr-dock-top">
        <p role="status">
          <b>${task ? STATIONS[task.station] : idle}</b>
          ${task && html`<span class="hint">${job}${task.left !== null && ` (${task.left} left)`}</span>`}
        </p>
        <${WaitButton} table=${table} />
        <${RackOfGlasses} table=${table} rack=${rack} />
      </div>
      ${
        Controls &&
        html`<div key=${visit} ref=${controls} class="kr-task" role="group" aria-label=${job} tabindex="-1">
          <${Controls} table=${table} chef=${chef} task=${task} />
        </div>`
      }
    </section>`;
}

/** @param {KeyboardEvent} event */
function backToStations({ key }) {
  const station =
    document.querySelector(".kr-station.here") ?? document.querySelector(".kr-station");
  if (key === "Escape" && station instanceof HTMLElement) station.focus();
}

/** The dock is many tab stops from the stations, so a task opened by keyboard takes the focus. @param {string | null} visit */
function useKeyboardFollows(visit) {
  const controls = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (document.activeElement?.matches(".kr :focus-visible")) controls.current?.focus();
  }, [visit]);
  return controls;
}
