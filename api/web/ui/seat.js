/** @import { Snapshot } from "../types.js" */

import { html } from "./html.js";

/** Sets `--seat` to a seat's colour, for whatever is inside. @param {number} seat */
export const seatColour = (seat) => ({ "--seat": `var(--seat-${seat % 5})` });

/** A seat's colour always comes with its number, counted from 1. @param {{ seat: number }} props */
export const SeatBadge = ({ seat }) => html`
  <span class="seat-badge" style=${seatColour(seat)} aria-hidden="true">${seat + 1}</span>`;

const FORFEITS = { resigned: "Resigned", timeout: "Out of time", removed: "Removed" };

/** Why a bot plays a person's seat, if it does. @param {Snapshot["seats"][number]} [occupant] */
export function absenceOf(occupant) {
  if (occupant?.resigned) return FORFEITS[occupant.forfeit ?? "resigned"];
  return occupant?.away ? "Away" : undefined;
}
