import { html } from "../ui/html.js";
import { Art, PAINT } from "./art.js";

export const coin = html`
  <circle cx="32" cy="32" r="26" fill=${PAINT.mustard} stroke-width="4" />
  <path d="M41 22a13 13 0 100 20M17 28.5h17M17 35.5h15" stroke-width="4" />`;

export const star = html`
  <path d="M32 5l8.5 17.5L59 25 45.5 38.5 49 58l-17-9.5L15 58l3.5-19.5L5 25l18.5-2.5z"
    fill=${PAINT.orange} stroke-width="4" />`;

export const trophy = html`
  <path d="M18 14H7c0 12 5 17 14 18M46 14h11c0 12-5 17-14 18" />
  <path d="M28 38h8v12h-8z" fill=${PAINT.bread} />
  <path d="M17 7h30v17a15 16 0 01-30 0z" fill=${PAINT.mustard} />
  <path d="M24 14v10" stroke=${PAINT.white} />
  <rect x="18" y="49" width="28" height="9" rx="2" fill=${PAINT.meat} />`;

export const cloche = html`
  <circle cx="32" cy="15" r="4" fill=${PAINT.mustard} />
  <path d="M8 45a24 26 0 0148 0z" fill=${PAINT.steel} />
  <path d="M16 38c1-6 5-10 10-12" stroke=${PAINT.white} />
  <rect x="3" y="45" width="58" height="7" rx="3.5" fill=${PAINT.white} />`;

/** @param {{ amount: number | string }} props */
export const Money = ({ amount }) =>
  html`<span class="amount">${amount}<${Art} label="money">${coin}<//></span>`;

/** @param {{ amount: number | string }} props */
export const Reputation = ({ amount }) =>
  html`<span class="amount">${amount}<${Art} label="reputation">${star}<//></span>`;
