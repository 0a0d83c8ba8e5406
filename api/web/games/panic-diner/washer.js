// The dirty cards. The dirty tokens lie on their own spots of the table, where none can shift.

/** @import { Hand } from "./hand.js" */
/** @import { DirtyCard, Table } from "./types.js" */

import { Icon } from "../../art/icons.js";
import { classes, html } from "../../ui/html.js";
import { useSteadyList } from "../../ui/steady-list.js";
import { listed } from "../../ui/words.js";
import { TokenArt } from "./token.js";

/** @param {{ table: Table, hand: Hand }} props */
export function Washer({ table: { view, you, act }, hand }) {
  const { cards, tokens } = view.washer;
  const washing = you === null ? null : view.players[you].washing;
  const places = useSteadyList(cards, ({ id }) => id);

  /** @param {(typeof places)[number]} place */
  const dirtyCard = ({ id, item, gone }) =>
    gone
      ? html`<span key="gap-${id}" class="pd-dirty-card gone" />`
      : html`
        <button key=${id} class="pd-dirty-card" disabled=${!hand.works}
          onClick=${() => act({ type: "pick_dirty_card", card: id })}>
          <span class="unseen">Wash ${listed(item.plates)}</span>
          <span aria-hidden="true"><${Back} card=${item} /></span>
        </button>`;
  return html`
    <section class="pd-washer" aria-label="Washer">
      <h3>Washer <span class="hint">${tokens.length} dirty</span></h3>
      <div class="pd-dirty-cards">
        ${
          washing
            ? html`
              <span class="pd-dirty-card washing"><${Back} card=${washing} /></span>
              <p class="hint">Tap soapy tokens of these colours.</p>
              <button class="button small" aria-label="Stop washing" disabled=${!hand.works}
                onClick=${() => act({ type: "drop_dirty_card" })}>Stop</button>`
            : cards.length
              ? places.map(dirtyCard)
              : html`<p class="hint">No dirty cards.</p>`
        }
      </div>
    </section>`;
}

/** @param {{ card: DirtyCard }} props */
function Back({ card: { plates, scrubbed } }) {
  return plates.map((colour, index) => {
    const earlier = plates.slice(0, index).filter((each) => each === colour).length;
    const served = scrubbed.filter((token) => token.colour === colour).length > earlier;
    return html`
      <span class=${classes("pd-plate", { served })} role="img" aria-label="${served ? "Scrubbed" : "Dirty"} ${colour} plate">
        <${TokenArt} colour=${colour} />
        ${served && html`<span class="pd-mark"><${Icon} name="check" /></span>`}
      </span>`;
  });
}
