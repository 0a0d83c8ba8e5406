/** @import { Markup } from "../game.js" */
/** @import { Station } from "./types.js" */

import { PAINT, placed } from "../../art/art.js";
import { html } from "../../ui/html.js";
import { PIECES } from "./food.js";

/** @param {string} fill @param {Markup} left @param {Markup} right */
const crate = (fill, left, right) => html`
  ${placed(left, 19, 23, 0.56)}${placed(right, 45, 23, 0.56)}
  <path d="M5 34h54v24H5z" fill=${fill} /><path d="M5 46h54" />`;

/** @type {Record<Station, Markup>} */
export const FITTINGS = {
  reception: html`
    <path d="M32 22v-9M25 12h14" stroke-width="5" />
    <path d="M9 47a23 25 0 0146 0z" fill=${PAINT.mustard} />
    <rect x="4" y="47" width="56" height="9" rx="3" fill=${PAINT.meat} />`,
  dining_room: html`
    <path d="M32 44v14M20 59h24" stroke-width="5" />
    <path d="M19 26a13 15 0 0126 0z" fill=${PAINT.steel} />
    <path d="M9 26h46l5 19H4z" fill=${PAINT.tomato} /><path d="M22 29l-2 13M42 29l2 13" stroke=${PAINT.white} stroke-width="4" />`,
  market: html`
    <path d="M10 24v20M54 24v20" /><path d="M7 42h50v17H7z" fill=${PAINT.bread} />
    <path d="M17 42a7 8 0 0114 0zM33 42a7 8 0 0114 0z" fill=${PAINT.orange} />
    <path d="M10 6h44l7 19H3z" fill=${PAINT.white} /><path d="M19 6h9l-1 19H15zM36 6h9l4 19H37z" fill=${PAINT.leaf} />`,
  sink: html`
    <path d="M46 36V16c0-13-20-13-20 0" stroke-width="6" />
    <path d="M26 22q7 10 0 10t0-10z" fill=${PAINT.blue} stroke="none" />
    <path d="M4 36h56l-5 22H9z" fill=${PAINT.steel} /><circle cx="12" cy="28" r="5" fill=${PAINT.sky} />`,
  cold_store: crate(PAINT.sky, PIECES.meat, PIECES.salad),
  new_store: crate(PAINT.teal, PIECES.cheese, PIECES.vegetables),
  dry_store: crate(PAINT.bread, PIECES.bread, PIECES.pasta),
  spice_bag: html`
    <path d="M24 19L17 5h30l-7 14c26 18 20 41-8 41S-2 37 24 19z" fill=${PAINT.bread} />
    <path d="M22 19h20" stroke-width="5" />${placed(PIECES.red, 32, 41, 0.46)}`,
  stove: html`
    ${placed(PIECES.cook, 32, 16, 0.5)}
    <rect x="7" y="30" width="50" height="30" rx="3" fill=${PAINT.steel} />
    <path d="M16 44h32v10H16z" fill=${PAINT.ink} /><path d="M18 37h.1M32 37h.1M46 37h.1" stroke-width="5" />`,
  fridge: html`
    <rect x="13" y="3" width="38" height="58" rx="6" fill=${PAINT.white} />
    <path d="M13 22h38M20 10v6" />${placed(PIECES.chill, 32, 41, 0.46)}`,
  freezer: crate(PAINT.blue, PIECES.strawberry, PIECES.chocolate),
};
