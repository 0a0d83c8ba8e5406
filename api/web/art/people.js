import { html } from "../ui/html.js";
import { Art, PAINT } from "./art.js";

const SKINS = ["#f8d5b4", "#eab489", "#c98c5c", "#9a6540"];
const HAIR_COLOURS = ["#46302a", "#a45a32", "#e9b949", "#d8d8d8", "#c9502c"];
const SHIRTS = [PAINT.tomato, PAINT.teal, PAINT.blue, PAINT.plum, PAINT.leaf, PAINT.mustard];

/** Each is what goes behind the head, and what goes over it. */
const HAIRCUTS = [
  ["", "M16 28C13 6 51 6 48 28c-3-3-4-6-5-9-7 3-15 3-22 1-1 3-2 6-5 8z"],
  ["M13 48C8 2 56 2 51 48z", "M16 28C14 7 50 7 48 28c-7-1-13-4-16-9-3 5-9 8-16 9z"],
  ["M25 9a7 6.5 0 1114 0v5H25z", "M16 28C14 7 50 7 48 28c-5-10-27-10-32 0z"],
  ["M15 37C5 32 8 22 12 20 10 9 20 5 24 7c4-5 12-5 16 0 6-2 14 2 12 13 4 2 7 12-3 17z", ""],
  ["", "M16 31c-3-6-1-12 4-13l1 7zM48 31c3-6 1-12-4-13l-1 7z"],
];

const EXTRAS = [
  null,
  html`<path d="M21 30a4.5 4.5 0 109 0 4.5 4.5 0 10-9 0M34 30a4.5 4.5 0 109 0 4.5 4.5 0 10-9 0M30 30h4"
    stroke-width="1.6" />`,
  null,
];

/** The same id always gets the same face. @param {string} id */
function features(id) {
  let hash = 2166136261;
  for (const letter of id) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0;
  // Short ids differ in few bits, so stir them.
  hash = Math.imul(hash ^ (hash >>> 15), 2246822507) >>> 4;
  /** @template T @param {T[]} choices */
  return (choices) => {
    const choice = choices[hash % choices.length];
    hash = Math.floor(hash / choices.length);
    return choice;
  };
}

/** Head and shoulders. @param {string} id */
export function person(id, upset = false) {
  const pick = features(id);
  const [behind, over] = pick(HAIRCUTS);
  const hair = pick(HAIR_COLOURS);
  return html`
    <path d=${behind} fill=${hair} />
    <path d="M9 66c0-14 10-19 23-19s23 5 23 19z" fill=${pick(SHIRTS)} />
    <ellipse cx="32" cy="31" rx="16" ry="17.5" fill=${pick(SKINS)} />
    <path d=${over} fill=${hair} />
    <path d="M25.5 29.5v1.5M38.5 29.5v1.5" stroke-width="3.2" />
    ${pick(EXTRAS)}
    ${
      upset
        ? html`<path d="M27 41.5q5-5 10 0M22 24.5l6 2M42 24.5l-6 2" />
            <path d="M53 15q7 10 0 11-7-1 0-11z" fill=${PAINT.sky} stroke-width="1.8" />`
        : html`<path d="M26.5 38q5.5 5.5 11 0" />`
    }`;
}

/** @param {{ id: string, upset?: boolean, label?: string }} props */
export const Person = ({ id, upset, label }) =>
  html`<${Art} class="person" label=${label}>${person(id, upset)}<//>`;
