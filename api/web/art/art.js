// The house style: flat colours from this palette inside a round ink outline, drawn on a grid of 64.
// Drawings are inline SVG, so they take no request and can be dressed by their caller.

/** @import { Markup } from "../games/game.js" */

import { html } from "../ui/html.js";

export const PAINT = {
  ink: "#33211a",
  white: "#fffdf7",
  cream: "#fbe9c6",
  bread: "#eebd72",
  mustard: "#f8c43c",
  orange: "#f08a3c",
  tomato: "#e0492f",
  pink: "#f5a3b0",
  meat: "#a45a32",
  leaf: "#6db34f",
  teal: "#2a9d9a",
  sky: "#a8dcec",
  blue: "#2f74c0",
  plum: "#8a559e",
  steel: "#c3ccd1",
};

/** Without a label it is decoration, which screen readers skip. @param {string} [label] */
export const described = (label) =>
  label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };

/** Sized by CSS: 1.5em unless told. @param {{ label?: string, class?: string, children: Markup }} props */
export const Art = ({ label, class: look = "", children }) => html`
  <svg class="art ${look}" viewBox="0 0 64 64" ...${described(label)}>${children}</svg>`;

/** The lid of a game's box. @param {{ sky: string, children: Markup }} props */
export const CoverArt = ({ sky, children }) => html`
  <svg class="art cover" viewBox="0 0 320 160" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
    <rect width="320" height="160" fill=${sky} stroke="none" />${children}
  </svg>`;

/** Sets a drawing into a larger one, by its centre. @param {Markup} drawing @param {number} x @param {number} y */
export const placed = (drawing, x, y, scale = 1, degrees = 0) => html`
  <g transform="translate(${x} ${y}) rotate(${degrees}) scale(${scale}) translate(-32 -32)">${drawing}</g>`;
