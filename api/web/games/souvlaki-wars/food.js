/** @import { Food } from "./types.js" */

import { Art, PAINT } from "../../art/art.js";
import { html } from "../../ui/html.js";

/** @type {Record<Food, import("../game.js").Markup>} */
export const FOODS = {
  gyros: html`
    <path d="M14 24c-5-9 3-15 9-12 2-9 15-9 18-1 8-3 14 5 9 13z" fill=${PAINT.meat} />
    <path d="M12 25c-5-6 3-11 7-7 4-4 10 0 8 7z" fill=${PAINT.leaf} />
    <circle cx="41" cy="21" r="7" fill=${PAINT.tomato} />
    <path d="M24 24c-1-9 12-10 12 0z" fill=${PAINT.white} />
    <path d="M10 22q22 8 44 0L37 59q-5 3-10 0z" fill=${PAINT.bread} />
    <path d="M16 36l29 6-8 17q-5 3-10 0z" fill=${PAINT.white} />
    <path d="M24 45l15 3M28 52l8 1.5" stroke=${PAINT.blue} />
    <path d="M30 31l4 2M39 30l4 2" stroke=${PAINT.meat} />`,
  souvlaki: html`
    <g transform="rotate(42 32 32)">
      <path d="M32-6l2 6v69h-4V0z" fill=${PAINT.bread} stroke-width="2" />
      <rect x="21" y="16" width="22" height="8" rx="3" fill=${PAINT.leaf} />
      <rect x="21" y="36" width="22" height="8" rx="3" fill=${PAINT.tomato} />
      ${[4, 23, 43].map(
        (y) => html`
          <rect x="22" y=${y} width="20" height="14" rx="5" fill=${PAINT.meat} />
          <path d="M27 ${y + 9}l3-4m3 4l3-4" stroke=${PAINT.bread} stroke-width="2" />`,
      )}
    </g>`,
  fries: html`
    <g fill=${PAINT.mustard}>
      <path d="M11 14l7-2 6 26h-8zM46 11l7 2-5 25h-8zM20 7l7-1 3 32h-7zM37 5l7 1-3 32h-7z" />
      <path d="M28 12h8v28h-8z" />
    </g>
    <path d="M11 28q21 14 42 0l-6 32H17z" fill=${PAINT.tomato} />
    <path d="M25 47q7 6 14 0" stroke=${PAINT.white} stroke-width="3" />`,
  soda: html`
    <path d="M32 18l3-13h11" stroke-width="7" />
    <path d="M32 18l3-13h11" stroke=${PAINT.pink} stroke-width="2.5" />
    <path d="M17 22h30l-4 38H21z" fill=${PAINT.blue} />
    <path d="M18.5 35q7-5 13.5 0t13.5 0l-1 11q-6 5-12.5 0t-12.5 0z" fill=${PAINT.white} />
    <rect x="14" y="16" width="36" height="7" rx="3" fill=${PAINT.white} />`,
};

/** @param {{ food: Food, class?: string }} props */
export const FoodArt = ({ food, class: look }) =>
  html`<${Art} class=${look} label=${food}>${FOODS[food]}<//>`;
