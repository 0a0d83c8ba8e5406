/** @import { Hand } from "./hand.js" */
/** @import { DirtyCard, Table } from "./types.js" */

import { Icon } from "../../art/icons.js";
import { classes, html } from "../../ui/html.js";
import { listed } from "../../ui/words.js";
import { inWords, menuOf } from "./menu.js";
import { TokenArt } from "./token.js";

/** @param {{ table: Table, hand: Hand }} props */
export function Washer({ table: { view, you, content, act, nameOf }, hand }) {
  const menu = menuOf(content);
  const { cards, tokens } = view.washer;
  const washing = you === null ? null : view.players[you].washing;
  const others = view.players.filter((waiter) => waiter.washing && waiter.seat !== you);
  return html`
    <section class="pd-washer" aria-label="Washer">
      <h3>Washer <span class="hint">${hand.works && advice(washing, cards)}</span></h3>
      <div class="pd-dirty-cards">
        ${
          washing
            ? html`
              <span class="pd-dirty-card washing"><${Back} card=${washing} /></span>
              <button class="button small" disabled=${!hand.works} onClick=${() => act({ type: "drop_dirty_card" })}>
                Stop washing
              </button>`
            : cards.map(
                (card) => html`
                  <button key=${card.id} class="pd-dirty-card"
                    disabled=${!hand.works} onClick=${() => act({ type: "pick_dirty_card", card: card.id })}>
                    <span class="unseen">Wash ${listed(card.plates)}</span>
                    <span aria-hidden="true"><${Back} card=${card} /></span>
                  </button>`,
              )
        }
      </div>
      <div class="pd-plates">
        ${tokens.map(
          (token) => html`
            <button key=${token.id} class="pd-plate"
              disabled=${!hand.works} onClick=${() => act({ type: "scrub", token: token.id })}>
              <${TokenArt} menu=${menu} ...${token} label="Scrub ${inWords(menu, token)}" />
            </button>`,
        )}
      </div>
      ${others.length > 0 && html`<p class="hint">Washing: ${listed(others.map(({ seat }) => nameOf(seat)))}.</p>`}
    </section>`;
}

/** @param {DirtyCard | null} washing @param {DirtyCard[]} cards */
function advice(washing, cards) {
  if (washing) return "Tap a token for each plate on your card.";
  return cards.length ? "Pick a card to win its tokens back." : "No dirty cards.";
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
