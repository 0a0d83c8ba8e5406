import { html } from "../ui/html.js";
import { Art, PAINT } from "./art.js";

const GLASS = "M18 9h28v7L34.5 32 46 48v7H18v-7l11.5-16L18 16z";

/** @param {number} sand how much is still to fall, from 1 to 0 @param {string} [frame] */
export function hourglass(sand, frame = PAINT.meat) {
  const left = Math.min(1, Math.max(0, sand));
  // The bulb is a cone, so the level falls with the root of what is left.
  const depth = 18 * Math.sqrt(left);
  const heap = 17 * (1 - left);
  const rim = Math.min(14, 2.5 + 0.72 * depth);
  return html`
    <path d=${GLASS} fill=${PAINT.white} stroke="none" />
    <g fill=${PAINT.orange} stroke="none">
      ${left > 0 && html`<path d="M${32 - rim} ${32 - depth}h${2 * rim}L34 32h-1v23h-2V32h-1z" />`}
      <path d="M18 55v${-heap * 0.4}L32 ${55 - heap}L46 ${55 - heap * 0.4}V55z" />
    </g>
    <path d=${GLASS} />
    <rect x="13" y="3" width="38" height="7" rx="3" fill=${frame} />
    <rect x="13" y="54" width="38" height="7" rx="3" fill=${frame} />`;
}

/** @param {{ sand: number, frame?: string, label?: string }} props */
export const Hourglass = ({ sand, frame, label }) =>
  html`<${Art} class="hourglass" label=${label}>${hourglass(sand, frame)}<//>`;
