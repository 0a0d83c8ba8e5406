/** @import { Markup } from "../game.js" */
/** @import { Piece, Size } from "./types.js" */

import { Art, PAINT } from "../../art/art.js";
import { html } from "../../ui/html.js";

const COCOA = "#6b3b24";

/** @param {string} fill @param {Markup} topping */
const scoop = (fill, topping) => html`
  <path d="M11 43C2 6 62 6 53 43c12 10-4 19-11 12-6 6-14 6-20 0-7 7-23-2-11-12z" fill=${fill} />${topping}`;

/** No two spices or scoops differ by colour alone. @type {Record<Piece, Markup>} */
export const PIECES = {
  meat: html`
    <path d="M6 30C6 8 40 4 54 18c14 16-2 40-18 38-12-2-6-12-18-14Q6 40 6 30z" fill=${PAINT.tomato} />
    <circle cx="40" cy="29" r="7" fill=${PAINT.white} /><path d="M16 28q4-6 11-7" stroke=${PAINT.pink} />`,
  vegetables: html`
    <path d="M42 22L42 3l8 9 11-5-5 10 5 7z" fill=${PAINT.leaf} />
    <path d="M28 18c12-8 26 6 18 18L5 59z" fill=${PAINT.orange} /><path d="M24 28l6 6M17 41l4 4" />`,
  salad: html`
    <path d="M20 54C2 50 2 34 9 29 4 16 16 9 23 12c5-10 16-8 19 0 10-3 18 7 13 17 8 7 4 22-11 25q-12 7-24 0z" fill=${PAINT.leaf} />
    <path d="M32 55V22M32 46L19 35M32 38l12-10" stroke=${PAINT.white} />`,
  cheese: html`
    <path d="M5 30L40 10q16 4 19 20v24H5z" fill=${PAINT.mustard} /><path d="M5 30h54" />
    <g fill=${PAINT.orange} stroke="none"><circle cx="19" cy="42" r="5" /><circle cx="43" cy="44" r="6" /></g>`,
  cream: html`
    <path d="M20 5h24v8l7 11v36H13V24l7-11z" fill=${PAINT.white} />
    <path d="M13 34h38v15H13z" fill=${PAINT.blue} /><path d="M13 24h38M20 13h24" />`,
  fruit: html`
    <path d="M19 38q4-20 20-32 0 18 7 32" /><path d="M39 6q16-4 20 9-14 4-20-9z" fill=${PAINT.leaf} />
    <circle cx="17" cy="45" r="13" fill=${PAINT.plum} /><circle cx="46" cy="46" r="13" fill=${PAINT.plum} />`,
  bread: html`
    <path d="M13 30C-6 4 70 4 51 30v26H13z" fill=${PAINT.meat} />
    <path d="M19 28C6 12 58 12 45 28v22H19z" fill=${PAINT.cream} stroke="none" />`,
  pasta: html`
    <path d="M27 26L5 12l4 10-5 10 5 10-4 10 22-14h10l22 14-4-10 5-10-5-10 4-10-22 14z" fill=${PAINT.bread} />
    <rect x="26" y="24" width="12" height="16" rx="4" fill=${PAINT.bread} /><path d="M16 32h9M39 32h9" />`,
  white: html`
    <path d="M20 22h24l6 37H14z" fill=${PAINT.white} /><path d="M19 22C17 0 47 0 45 22z" fill=${PAINT.steel} />
    <path d="M27 14h.1M37 14h.1M27 40h.1M37 44h.1M29 51h.1" stroke-width="4" />`,
  black: html`
    <g fill="#45403e">
      <circle cx="32" cy="19" r="12" /><circle cx="18" cy="44" r="12" /><circle cx="46" cy="44" r="12" />
    </g>
    <path d="M27 16l2-2M13 41l2-2M41 41l2-2" stroke=${PAINT.white} />`,
  green: html`
    <path d="M32 61V20" stroke-width="4" />
    <path d="M32 26C20 16 26 6 32 2c6 4 12 14 0 24zM32 38C14 38 9 28 9 20c12 0 21 4 23 18 2-14 11-18 23-18 0 8-5 18-23 18zM32 56C16 57 11 49 10 42c10-1 19 2 22 14 3-12 12-15 22-14-1 7-6 15-22 14z" fill="#3f9a56" />`,
  cocoa: html`
    <g transform="rotate(18 32 32)">
      <rect x="15" y="7" width="34" height="50" rx="3" fill=${COCOA} />
      <path d="M32 9v46M17 24h30M17 40h30" stroke=${PAINT.bread} stroke-width="2" />
    </g>`,
  yellow: html`
    <path d="M11 36L28 10q4-4 8 0l17 26z" fill=${PAINT.mustard} />
    <path d="M5 36h54c-2 28-52 28-54 0z" fill=${PAINT.teal} />`,
  red: html`
    <path d="M47 16q-1-9 8-12" stroke-width="5" />
    <path d="M36 18c6-9 22-4 20 9C52 52 24 64 4 52c20-2 30-14 32-34z" fill=${PAINT.tomato} />`,
  vanilla: scoop(PAINT.cream, html`<path d="M34 26L46 3l10 6-13 22z" fill=${PAINT.bread} />`),
  chocolate: scoop(
    COCOA,
    html`<path d="M22 30h.1M36 25h.1M43 38h.1M29 42h.1" stroke=${PAINT.cream} stroke-width="7" />`,
  ),
  strawberry: scoop(
    PAINT.pink,
    html`<path d="M32 36C10 18 20 3 32 10 44 3 54 18 32 36z" fill=${PAINT.tomato} />`,
  ),
  cook: html`
    <path d="M32 3c2 14 21 20 21 37 0 27-42 27-42 0 0-8 4-13 8-17l4 7c5-7 3-17 9-27z" fill=${PAINT.orange} />
    <path d="M32 33c16 14 8 23 0 23s-16-9 0-23z" fill=${PAINT.mustard} stroke="none" />`,
  chill: [0, 60, 120].map(
    (degrees) => html`
      <path d="M32 5v54M24 9l8 8 8-8M24 55l8-8 8 8" transform="rotate(${degrees} 32 32)"
        stroke=${PAINT.blue} stroke-width="5" />`,
  ),
};

/** @param {number} radius @param {string} fill @param {string} letter */
const plate = (radius, fill, letter, height = radius) => html`
  <ellipse cx="32" cy="32" rx=${radius} ry=${height} fill=${fill} />
  <text class="kr-lettering" x="32" y="42">${letter}</text>`;

/** @type {Record<Size, Markup>} */
const PLATES = {
  small: plate(20, PAINT.pink, "S"),
  medium: plate(25, PAINT.sky, "M"),
  large: plate(30, PAINT.mustard, "L"),
  platter: plate(31, PAINT.steel, "P", 20),
  sundae: html`
    <path d="M32 40v16M19 58h26" stroke-width="5" />
    <path d="M7 12h50c0 38-50 38-50 0z" fill=${PAINT.sky} />`,
};

/** @param {{ piece: Piece }} props */
export const PieceArt = ({ piece }) => html`<${Art} class="kr-art">${PIECES[piece]}<//>`;

/** @param {{ size: Size }} props */
export const PlateArt = ({ size }) => html`<${Art} class="kr-art">${PLATES[size]}<//>`;
