/** @import { Pointing } from "./pointing.js" */
/** @import { Table } from "./types.js" */

import { classes, html } from "../../ui/html.js";
import { useEffect, useRef } from "../../vendor/hooks.js";
import { EventCard, FoodCard } from "./cards.js";
import { News } from "./news.js";
import { usePointing } from "./pointing.js";
import { Prompt } from "./prompt.js";
import { Restaurant } from "./restaurant.js";
import { Piles, RoundStrip, Street } from "./street.js";

export { narrate } from "./log.js";

export const stylesheets = ["./cards.css", "./street.css", "./dock.css"].map(
  (path) => new URL(path, import.meta.url),
);

export const endings = {
  target_reached: "25 money and 25 reputation were reached. A score is the sum of the two.",
  round_limit: "The last round is over, so the highest sum of money and reputation wins.",
};

export const refusals = {
  food_not_needed: "That card has nothing that your first customer ordered.",
  line_empty: "Nobody is waiting in your line.",
  must_discard: "Discard down to seven Food cards first.",
};

/** @param {{ table: Table }} props */
export function Screen({ table }) {
  const { view, you, pending } = table;
  const pointing = usePointing(table);
  const top = useScrollToTurn(table);
  // Your own restaurant comes first, and the others follow round the table.
  const seats = view.players.map((_, index) => (index + (you ?? 0)) % view.players.length);
  return html`
    <div ref=${top} class="sw" aria-busy=${pending.length > 0}
      onKeyDown=${(/** @type {KeyboardEvent} */ { key }) => key === "Escape" && pointing.aimAt({})}>
      <div class=${classes("sw-dock", { idle: table.game.result })}>
        <${Prompt} table=${table} pointing=${pointing} />
        <${Hand} table=${table} pointing=${pointing} />
      </div>
      <${RoundStrip} table=${table} />
      <${Street} table=${table} pointing=${pointing} />
      <${News} table=${table} />
      <div class="sw-restaurants">
        ${seats.map((seat) => html`<${Restaurant} key=${seat} table=${table} seat=${seat} pointing=${pointing} />`)}
      </div>
      <${Piles} table=${table} />
    </div>`;
}

/** Your turn is played at the top of the page, which you may have left to look at a rival. @param {Table} table */
function useScrollToTurn({ view, legal }) {
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  const turn = legal.length > 0 && view.phase;
  useEffect(() => {
    if (turn) top.current?.scrollIntoView({ block: "start" });
  }, [turn]);
  return top;
}

/** @param {{ table: Table, pointing: Pointing }} props */
function Hand({ table: { view }, pointing }) {
  const { food = [], events = [] } = view.hand ?? {};
  if (!food.length && !events.length) return null;
  const foodCards = food.map(
    ({ id, foods }) =>
      html`<li key=${id}><${FoodCard} foods=${foods} use=${pointing.food(id)} /></li>`,
  );
  const eventCards = events.map(
    ({ id }, index) =>
      html`<li key=${id}><${EventCard} caption=${view.captions[index]} use=${pointing.event(id)} /></li>`,
  );
  // A narrow screen shows only the start of a long hand.
  const cards =
    view.phase === "events" ? [...eventCards, ...foodCards] : [...foodCards, ...eventCards];
  return html`<ul class="sw-hand bare" aria-label="Your hand" tabindex="0">${cards}</ul>`;
}
