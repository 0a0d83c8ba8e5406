/** @import { Markup } from "../game.js" */
/** @import { Challenge, Table } from "./types.js" */

import { Art, PAINT } from "../../art/art.js";
import { cloche, coin } from "../../art/rewards.js";
import { html } from "../../ui/html.js";
import { DISHES } from "./dishes.js";
import { instruction } from "./duties.js";
import { inWords, menuOf } from "./menu.js";
import { TokenArt } from "./token.js";

export const cat = html`
  <path d="M22 54C14 22 62 18 61 44q0 10-12 10z" fill=${PAINT.orange} />
  <path d="M5 36V22l9 7h10l9-7v14c6 24-34 24-28 0z" fill=${PAINT.orange} />
  <path d="M10 40q3 3 6 0M22 40q3 3 6 0M19 46h.1M56 47q-8 6-18 1M38 8h8l-8 9h8" />`;

const crown = html`
  <path d="M5 18l15 13 12-21 12 21 15-13-6 36H11z" fill=${PAINT.mustard} />
  <circle cx="32" cy="40" r="6" fill=${PAINT.tomato} />`;

/** @type {Record<string, Markup>} */
const EMBLEMS = {
  valentines_day: html`<path d="M32 57C-14 26 16-6 32 19 48-6 78 26 32 57z" fill=${PAINT.tomato} />`,
  bartender: DISHES.get("cocktail"),
  head_chef: html`
    <path d="M17 36C-2 30 8 10 21 15c4-13 18-13 22 0 13-5 23 15 4 21v21H17z" fill=${PAINT.white} />
    <path d="M17 48h30M26 34v8M38 34v8" />`,
  pastry_chef: DISHES.get("strawberry_pie"),
  happy_hour: html`
    <circle cx="32" cy="32" r="27" fill=${PAINT.mustard} />
    <path d="M23 23v5M41 23v5M18 37q14 18 28 0" stroke-width="4" />`,
  karaoke_night: html`
    <path d="M30 24L7 53l5 5 29-23z" fill=${PAINT.plum} />
    <circle cx="42" cy="22" r="15" fill=${PAINT.steel} /><path d="M33 12l19 19M42 8l14 14" />`,
  world_cup_final: html`
    <circle cx="32" cy="32" r="27" fill=${PAINT.white} />
    <path d="M32 20l12 9-5 13H25l-5-13z" fill=${PAINT.ink} />
    <path d="M32 20V5M44 29l13-5M39 42l9 12M25 42l-9 12M20 29L7 24" />`,
  penguins: html`
    <path d="M17 26C14-3 50-3 47 26l12 19-11-3c2 24-34 24-32 0L5 45z" fill="#3b4a5a" />
    <path d="M22 20q5-9 10-2 5-7 10 2c6 46-26 46-20 0z" fill=${PAINT.white} />
    <path d="M27 26h10l-5 7zM18 61l5-6 6 6zM35 61l6-6 5 6z" fill=${PAINT.orange} />
    <path d="M27 21h.1M37 21h.1" stroke-width="4" />`,
  saint_patricks_day: html`
    <path d="M32 34q0 16 8 26" stroke-width="5" />
    <path d="M32 33C6 8 26-2 32 9c6-11 26-1 0 24C62 10 68 32 56 35c10 10-8 22-24-2C16 57-2 45 8 35-4 32 2 10 32 33z" fill=${PAINT.leaf} />`,
  health_inspector: html`
    <rect x="11" y="9" width="42" height="51" rx="4" fill=${PAINT.white} />
    <rect x="22" y="4" width="20" height="10" rx="3" fill=${PAINT.steel} />
    <path d="M21 37l8 9 15-19" stroke=${PAINT.leaf} stroke-width="6" />`,
  tasting_menu: cloche,
  tip_jar: coin,
  shift_swap: html`
    <path d="M8 14h30V5l19 14-19 14v-9H8z" fill=${PAINT.teal} />
    <path d="M56 40H26v-9L7 45l19 14v-9h30z" fill=${PAINT.mustard} />`,
  food_critic: html`
    <path d="M40 40l17 17" stroke-width="9" />
    <circle cx="26" cy="26" r="20" fill=${PAINT.sky} /><path d="M15 25q1-9 10-10" stroke=${PAINT.white} />`,
  sleeping_cat: cat,
};

/** @param {{ challenge: Challenge }} props */
export const Emblem = ({ challenge: { id, kind } }) =>
  html`<${Art}>${kind === "guest" ? crown : EMBLEMS[id]}<//>`;

/** @param {{ table: Table, challenge: Challenge }} props */
export function ChallengeCard({ table, challenge }) {
  const menu = menuOf(table.content);
  return html`
    <div class="pd-challenge">
      <${Emblem} challenge=${challenge} />
      <span class="tag">${challenge.kind === "guest" ? "Important guest" : "Event"}</span>
      <h3>${challenge.name}</h3>
      <p>${challenge.text}</p>
      <p><b>${instruction(challenge)}</b></p>
      <div class="pd-plates">
        ${challenge.plates.map((plate) => html`<${TokenArt} menu=${menu} ...${plate} label=${inWords(menu, plate)} />`)}
      </div>
    </div>`;
}
