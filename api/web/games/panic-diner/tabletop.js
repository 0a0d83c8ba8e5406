// The table of tokens. Every token is drawn, named and reached alike, whoever may need it.

/** @import { Hand, Tool } from "./hand.js" */
/** @import { Table, Token } from "./types.js" */

import { Art, placed } from "../../art/art.js";
import { hourglass } from "../../art/hourglass.js";
import { Icon } from "../../art/icons.js";
import { useTimeLeft } from "../../ui/countdown.js";
import { classes, html } from "../../ui/html.js";
import { SeatBadge } from "../../ui/seat.js";
import { useRef, useState } from "../../vendor/hooks.js";
import { cat } from "./challenge.js";
import { useDragging } from "./dragging.js";
import { inWords, menuOf } from "./menu.js";
import { ARROWS, everyToken, spotBeside } from "./spots.js";
import { DAY_MS } from "./status.js";
import { TokenArt } from "./token.js";

/** @type {Record<string, Tool | undefined>} */
const TOOL_KEYS = { f: "flip", p: "point", s: "sing" };

/** The server's table is 1000 across. @param {number} length */
const share = (length) => `${length / 10}%`;

/** @param {{ table: Table, hand: Hand, tool: Tool }} props */
export function Tabletop({ table, hand, tool }) {
  const { view } = table;
  const tokens = everyToken(view);
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  // One spot is in the tab order, and the arrow keys move it.
  const [cursor, setCursor] = useState(0);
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
    <${Spot} key=${token.id} table=${table} hand=${hand} token=${token} tabindex=${index === cursor ? 0 : -1}
      onFocus=${() => setCursor(index)} ...${dragging.on(token.id, () => hand.use(tool, token.id))} />`;
  return html`
    <div class="pd-table" style=${{ "--token": share(view.token_size) }}>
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
function Spot({ table: { view, content, nameOf }, hand, token, ...rest }) {
  const menu = menuOf(content);
  const here = view.table.includes(token);
  const held = token === hand.holding;
  const pointers = view.players.filter(({ pointing_at }) => here && pointing_at === token.id);
  const fingered = view.players.some(({ finger_on }) => finger_on === token.id);
  const checked = here && view.challenge?.id === "food_critic" && token.underside !== null;
  const label = [
    here || held ? inWords(menu, token) : "Empty spot",
    held && "in your hand",
    fingered && "half lifted",
    checked && "both sides seen",
    ...pointers.map(({ seat }) => `${nameOf(seat)} points at it`),
  ];

  /** A long press opens the menu too, but may be the start of a drag. @param {PointerEvent} event */
  function onContextMenu(event) {
    event.preventDefault();
    if (event.pointerType !== "touch") hand.use("flip", token.id);
  }
  return html`
    <button class=${classes("pd-spot", { held, fingered })} style=${{ left: share(token.x), top: share(token.y) }}
      aria-disabled=${!hand.works || !(here || held)}
      onContextMenu=${onContextMenu} ...${rest}>
      <span class="unseen">${label.filter(Boolean).join(", ")}</span>
      ${(here || held) && html`<${TokenArt} key=${token.dish} menu=${menu} ...${token} />`}
      ${checked && html`<span class="pd-mark"><${Icon} name="eye" /></span>`}
      <span class="pd-pointers">${pointers.map(({ seat }) => html`<${SeatBadge} seat=${seat} />`)}</span>
    </button>`;
}

/** It stands in the way, as on a real table. @param {{ table: Table, hand: Hand }} props */
function Sand({ table: { view, now, act }, hand }) {
  const glass = hourglass(useTimeLeft(now, view.ends_at_ms ?? 0) / DAY_MS);
  const withCat = [placed(glass, 24, 30, 0.9), placed(cat, 42, 46, 0.62)];
  return html`
    <button class="pd-sand" aria-label="Knock the hourglass over" disabled=${!hand.works}
      onClick=${() => act({ type: "knock_hourglass" })}>
      <${Art}>${view.challenge?.id === "sleeping_cat" ? withCat : glass}<//>
    </button>`;
}
