// The table of tokens. Every token is drawn, named and reached alike, whoever may need it.

/** @import { Hand, Tool } from "./hand.js" */
/** @import { Table, Token } from "./types.js" */

import { Art, PAINT } from "../../art/art.js";
import { hourglass } from "../../art/hourglass.js";
import { Icon } from "../../art/icons.js";
import { useTimeLeft } from "../../ui/countdown.js";
import { classes, html } from "../../ui/html.js";
import { SeatBadge } from "../../ui/seat.js";
import { useRef, useState } from "../../vendor/hooks.js";
import { cat } from "./challenge.js";
import { useDragging } from "./dragging.js";
import { inWords, menuOf } from "./menu.js";
import { ARROWS, everyToken, spotBeside, squareOf, squaresAcross } from "./spots.js";
import { DAY_MS } from "./status.js";
import { TokenArt } from "./token.js";

/** @type {Record<string, Tool | undefined>} */
const TOOL_KEYS = { f: "flip", p: "point", s: "sing" };

const SUDS = html`
  <g fill=${PAINT.sky} stroke-width="2">
    <circle cx="12" cy="52" r="10" /><circle cx="50" cy="54" r="9" /><circle cx="31" cy="56" r="8" />
    <circle cx="56" cy="12" r="6" />
  </g>`;

/** @param {{ table: Table, hand: Hand, tool: Tool }} props */
export function Tabletop({ table, hand, tool }) {
  const { view } = table;
  const tokens = everyToken(view);
  const across = squaresAcross(tokens.length);
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  // One spot is in the tab order, and the arrow keys move it.
  const [cursor, setCursor] = useState(0);
  const washing = table.you !== null && view.players[table.you].washing;
  const dragging = useDragging(hand);
  /** @param {number} index */
  const focus = (index) =>
    top.current?.querySelectorAll("button")[index].focus({ preventScroll: true });

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const [arrow, keyed, token] = [ARROWS[event.key], TOOL_KEYS[key], tokens[cursor]];
    if (arrow) focus(tokens.indexOf(spotBeside(tokens, token, arrow, view.token_size)));
    else if (keyed) hand.use(keyed, token.id);
    else if (!hand.holding) return;
    else if (key === "escape") hand.drop();
    else if (key === "g") hand.place("guest");
    else if (view.players[Number(key) - 1]) hand.place(Number(key) - 1);
    else return;
    event.preventDefault();
  }

  /** @param {Token} token @param {number} index */
  const spot = (token, index) => html`
    <${Spot} key=${token.id} table=${table} hand=${hand} token=${token} style=${squareOf(token, across)} tabindex=${index === cursor ? 0 : -1}
      onFocus=${() => setCursor(index)} ...${dragging.on(token.id, () => hand.use(tool, token.id))} />`;
  return html`
    <div class=${classes("pd-table", { washing })} style=${{ "--across": across }}>
      <${Sand} table=${table} hand=${hand} />
      <div ref=${top} role="group" aria-label="The table" data-prompt onKeyDown=${onKeyDown}
        onFocus=${() => focus(cursor)}>
        ${tokens.map(spot)}
      </div>
      <div ref=${dragging.carried} class="pd-carried" hidden>
        ${hand.holding && html`<${TokenArt} menu=${menuOf(table.content)} ...${hand.holding} />`}
      </div>
    </div>`;
}

/** Further properties go to the button. @param {{ table: Table, hand: Hand, token: Token }} props */
function Spot({ table: { view, content, nameOf, now }, hand, token, ...rest }) {
  const menu = menuOf(content);
  const here = view.table.includes(token);
  const held = token === hand.holding;
  const dirty = view.washer.tokens.includes(token);
  const covered = here && view.cat?.tokens.includes(token.id);
  const shown = here || held || dirty;
  const pointers = view.players.filter(({ pointing_at }) => here && pointing_at === token.id);
  const fingered = view.players.some(({ finger_on }) => finger_on === token.id);
  const checked = here && view.challenge?.id === "food_critic" && token.underside !== null;
  const label = [
    shown ? `${dirty ? "Scrub " : ""}${inWords(menu, token)}` : "Empty spot",
    held && "in your hand",
    fingered && "half lifted",
    covered && "under the cat",
    checked && "both sides seen",
    ...pointers.map(({ seat }) => `${nameOf(seat)} points at it`),
  ];

  /** A long press opens the menu too, but may be the start of a drag. @param {PointerEvent} event */
  function onContextMenu(event) {
    event.preventDefault();
    if (event.pointerType !== "touch") hand.use("flip", token.id);
  }
  return html`
    <button class=${classes("pd-spot", { held, fingered, dirty, covered })}
      aria-disabled=${!hand.works || !shown}
      onContextMenu=${onContextMenu} ...${rest}>
      <span class="unseen">${label.filter(Boolean).join(", ")}</span>
      ${shown && html`<${TokenArt} key=${token.dish} menu=${menu} ...${token} />`}
      ${view.cat?.tokens.at(-1) === token.id && html`<${Cat} now=${now} until=${view.cat.moves_at_ms} />`}
      ${dirty && html`<${Art}>${SUDS}<//>`}
      ${checked && html`<span class="pd-mark"><${Icon} name="eye" /></span>`}
      <span class="pd-pointers">${pointers.map(({ seat }) => html`<${SeatBadge} seat=${seat} />`)}</span>
    </button>`;
}

/** The head of the cat, with the seconds until it moves. @param {{ now: () => number, until: number }} props */
function Cat({ now, until }) {
  const seconds = Math.ceil(useTimeLeft(now, until) / 1000);
  return html`<span class="pd-cat" aria-hidden="true"><${Art}>${cat}<//><b>${seconds}</b></span>`;
}

/** It stands in the way, as on a real table. @param {{ table: Table, hand: Hand }} props */
function Sand({ table: { view, now, act }, hand }) {
  const glass = hourglass(useTimeLeft(now, view.ends_at_ms ?? 0) / DAY_MS);
  return html`
    <button class="pd-sand" aria-label="Knock the hourglass over" disabled=${!hand.works}
      onClick=${() => act({ type: "knock_hourglass" })}>
      <${Art}>${glass}<//>
    </button>`;
}
