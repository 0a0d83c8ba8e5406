/** @import { Markup } from "../game.js" */
/** @import { Course } from "./types.js" */

import { PAINT } from "../../art/art.js";
import { cloche } from "../../art/rewards.js";
import { html } from "../../ui/html.js";

const COCOA = "#6b3b24";

/** The house pack's dishes. Each has an outline of its own, to be told apart at a glance. */
export const DISHES = new Map(
  Object.entries({
    french_fries: html`
      <path d="M11 14l7-2 6 26h-8zM46 11l7 2-5 25h-8zM20 7l7-1 3 32h-7zM37 5l7 1-3 32h-7z" fill=${PAINT.mustard} />
      <path d="M28 12h8v28h-8z" fill=${PAINT.mustard} />
      <path d="M11 28q21 14 42 0l-6 32H17z" fill=${PAINT.tomato} />`,
    burger: html`
      <path d="M8 46h48q0 11-10 11H18Q8 57 8 46z" fill=${PAINT.bread} />
      <rect x="5" y="36" width="54" height="11" rx="5.5" fill=${COCOA} />
      <path d="M5 30h54q0 12-11 7-8 6-16 0-8 6-16 0-11 5-11-7z" fill=${PAINT.leaf} />
      <path d="M7 30C7 1 57 1 57 30z" fill=${PAINT.bread} />
      <path d="M22 21l2-1M32 16h2M41 20l2 1" stroke=${PAINT.white} />`,
    sushi: html`
      <path d="M8 24v20c0 17 48 17 48 0V24z" fill="#2f4f3e" />
      <ellipse cx="32" cy="24" rx="24" ry="15" fill=${PAINT.white} />
      <ellipse cx="32" cy="24" rx="11" ry="6.5" fill=${PAINT.orange} />`,
    pizza: html`
      <path d="M9 15h46L32 62z" fill=${PAINT.mustard} />
      <path d="M6 10q26-12 52 0l-4 9q-22-9-44 0z" fill=${PAINT.meat} />
      <g fill=${PAINT.tomato} stroke-width="1.5">
        <circle cx="24" cy="26" r="5" /><circle cx="39" cy="28" r="5" /><circle cx="31" cy="42" r="5" />
      </g>`,
    chicken: html`
      <path d="M26 32L14 45c-10-3-12 8-5 10 2 8 13 5 10-5l13-12z" fill=${PAINT.white} />
      <path d="M22 35C20 16 35-1 52 9c18 17-2 36-23 33z" fill="#c9752f" />
      <path d="M35 20q4-5 9-4" stroke=${PAINT.cream} />`,
    strawberry_pie: html`
      <path d="M8 34C8 16 56 16 56 34z" fill=${PAINT.pink} />
      <path d="M32 28C16 16 22 8 32 10c10-2 16 6 0 18z" fill=${PAINT.tomato} />
      <path d="M25 5l7 7 7-7z" fill=${PAINT.leaf} />
      <path d="M3 34h58l-9 20H12z" fill=${PAINT.bread} />
      <path d="M19 40l2 9M32 40v9M45 40l-2 9" />`,
    donuts: html`
      <circle cx="32" cy="32" r="27" fill=${PAINT.bread} />
      <path d="M9 32C6 0 58 0 55 32c0 11-6 7-8 14s-9 2-15 5-8-4-14-5-9-8-9-14z" fill=${PAINT.pink} stroke-width="1.5" />
      <circle cx="32" cy="31" r="8" fill=${PAINT.white} />
      <path d="M19 22l3-3M40 17l4 2M45 35l2-3M17 36l3 2M30 44h4" stroke=${PAINT.plum} />`,
    chocolate_fondant: html`
      <path d="M15 18q17-8 34 0l8 34q-25 11-50 0z" fill=${COCOA} />
      <path d="M15 18q17-8 34 0l2 10q-5 6-9 0-5 13-11 1-5 7-10 0-5 4-8-1z" fill=${PAINT.cream} />
      <circle cx="32" cy="11" r="6" fill=${PAINT.tomato} />`,
    ice_cream: html`
      <path d="M18 32h28L32 63z" fill=${PAINT.bread} />
      <path d="M24 42l12 9M38 40l-10 11" stroke-width="1.5" />
      <path d="M16 25C10-5 54-5 48 25c8 8-4 14-9 9-4 5-10 5-14 0-5 5-17-1-9-9z" fill="#9fdfc0" />
      <path d="M26 15h.1M38 18h.1M30 25h.1" stroke-width="4" />`,
    cola: html`
      <path d="M27 8h10c0 12 9 13 9 24v25q0 4-4 4H22q-4 0-4-4V32c0-11 9-12 9-24z" fill="#4a2a1e" />
      <path d="M18 33h28v16H18zM26 3h12v6H26z" fill=${PAINT.tomato} />
      <path d="M23 42q5-5 9-1t9-1" stroke=${PAINT.white} />`,
    orange_juice: html`
      <circle cx="47" cy="17" r="12" fill=${PAINT.mustard} />
      <path d="M47 17V8M47 17l8-4M47 17l8 5" stroke-width="1.5" />
      <path d="M12 16h35l-4 44H16z" fill=${PAINT.orange} />
      <path d="M27 30L22 4h-9" stroke-width="4" />`,
    coffee: html`
      <path d="M47 30c19-3 16 18-4 17" stroke-width="5" />
      <path d="M7 25h42v11c0 28-42 28-42 0z" fill=${PAINT.steel} />
      <ellipse cx="28" cy="26" rx="21" ry="7" fill=${COCOA} />
      <path d="M5 58h46M21 14c-5-5 4-6 0-11M35 14c-5-5 4-6 0-11" />`,
    tea: html`
      <path d="M49 27c17-4 16 20 0 20" stroke-width="5" />
      <path d="M16 48C4 46 9 32 2 24c12-3 8 9 16 9z" fill=${PAINT.plum} />
      <circle cx="33" cy="12" r="4" fill=${PAINT.mustard} />
      <path d="M22 56C2 38 18 16 33 16s31 22 11 40z" fill=${PAINT.plum} />
      <path d="M22 26h22M25 41q8 7 16 0" stroke=${PAINT.white} />`,
    water: html`
      <path d="M44 16c20-3 18 26 3 28" stroke-width="5" />
      <path d="M8 6h36c-4 16 6 26 5 44q0 9-9 9H21q-9 0-9-9c0-18 10-28-4-44z" fill=${PAINT.sky} />
      <path d="M30 26c13 16 6 23 0 23s-13-7 0-23z" fill=${PAINT.blue} stroke="none" />`,
    cocktail: html`
      <path d="M32 38v20M19 59h26" stroke-width="5" />
      <path d="M5 12h54L32 41z" fill="#e85d9b" />
      <path d="M30 26L46 2" />
      <circle cx="34" cy="20" r="5.5" fill=${PAINT.leaf} />`,
  }),
);

/** What stands in for a dish of somebody's own pack. @type {Record<Course, Markup>} */
export const COURSES = {
  food: cloche,
  dessert: html`
    <path d="M12 30C8 2 56 2 52 30z" fill=${PAINT.pink} />
    <path d="M10 30h44l-7 24H17z" fill=${PAINT.bread} />`,
  drink: html`
    <path d="M15 12h34l-5 44H20z" fill=${PAINT.sky} />
    <path d="M32 26l5-23h9" stroke-width="4" />`,
};
