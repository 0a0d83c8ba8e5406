import { html } from "./html.js";

/** Sets `--seat` to a seat's colour, for whatever is inside. @param {number} seat */
export const seatColour = (seat) => ({ "--seat": `var(--seat-${seat % 5})` });

/** A seat's colour always comes with its number, counted from 1. @param {{ seat: number }} props */
export const SeatBadge = ({ seat }) => html`
  <span class="seat-badge" style=${seatColour(seat)} aria-hidden="true">${seat + 1}</span>`;
