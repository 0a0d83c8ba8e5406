/** @import { Markup } from "../game.js" */
/** @import { Pointing } from "./pointing.js" */
/** @import { Table } from "./types.js" */

import { Art } from "../../art/art.js";
import { coin, star } from "../../art/rewards.js";
import { classes, html } from "../../ui/html.js";
import { SeatBadge, seatColour } from "../../ui/seat.js";
import { counted } from "../../ui/words.js";
import { CustomerCard, once } from "./cards.js";
import { FoodArt } from "./food.js";
import { LOAN_REPAYMENT, netMoney, TARGET } from "./orders.js";

/** One seat: its standing, its line and its counter. @param {{ table: Table, seat: number, pointing: Pointing }} props */
export function Restaurant({ table, seat, pointing }) {
  const { view, game, you, nameOf } = table;
  const player = view.players[seat];
  const { line, counter, dirt, loans } = player;
  const owner = view.owners.find(({ id }) => id === player.owner);
  const onTurn = game.waiting_for.includes(seat);
  const target = pointing.seat(seat);
  const name = nameOf(seat);
  const tags = [
    game.seats[seat]?.resigned && "Resigned",
    loans > 0 && `Owes ${loans * LOAN_REPAYMENT} of its ${player.money} money`,
    dirt > 0 && `Dirty store: −${dirt} reputation a customer`,
    view.cancelling === seat && "Will cancel the next event",
  ].filter(Boolean);
  return html`
    <section class=${classes("sw-restaurant", { "on-turn": onTurn })} style=${seatColour(seat)}
      aria-label=${seat === you ? "Your restaurant" : `Seat ${seat + 1}: ${name}`}>
      <div class="sw-sign">
        <${SeatBadge} seat=${seat} />
        <h3>${name}</h3>
        ${seat === you && html`<span class="tag">You</span>`}
        ${onTurn && !target && html`<span class="tag bright">To move</span>`}
        ${target && html`<button class="button small primary" aria-label="Target: ${name}" onClick=${once(target.run)}>Target</button>`}
        <span class="sw-owner-name">${owner?.name}</span>
      </div>
      <div class="sw-tracks">
        <${Track} label="Money" value=${netMoney(player)} picture=${coin} />
        <${Track} label="Reputation" value=${player.reputation} picture=${star} />
      </div>
      ${
        line.length > 0
          ? html`<ol class="sw-line bare" aria-label="Line, first customer first">
              ${line.map(
                (customer, place) => html`
                  <li key=${customer.id}>
                    <${CustomerCard} customer=${customer} counter=${place ? [] : counter} dirt=${dirt}
                      use=${pointing.customer(customer.id)} />
                  </li>`,
              )}
            </ol>`
          : view.round > 0 && html`<p class="sw-no-line hint">Nobody is waiting.</p>`
      }
      ${tags.length > 0 && html`<p class="tags">${tags.map((tag) => html`<span class="tag">${tag}</span>`)}</p>`}
      <div class="sw-counter">
        ${counter.length > 0 && html`<p><b>Counter</b> ${counter.map((food) => html`<${FoodArt} food=${food} />`)}</p>`}
        <p class="hint">
          ${player.food_count} Food${game.options.events && `, ${counted(player.event_count, "event")}`} in hand
          ${owner && ` · upkeep ${owner.upkeep}`}
        </p>
      </div>
    </section>`;
}

/** @param {{ label: string, value: number, picture: Markup }} props */
function Track({ label, value, picture }) {
  const filled = Math.min(TARGET, Math.max(0, value));
  return html`
    <div class=${classes("sw-track", { reached: value >= TARGET })} role="meter" aria-label=${label}
      aria-valuemin="0" aria-valuemax=${TARGET} aria-valuenow=${filled} aria-valuetext="${value} of ${TARGET}">
      <${Art}>${picture}<//>
      <span><b key=${value}>${value}</b>/${TARGET}</span>
      <span class="sw-bar"><span style=${{ width: `${(100 * filled) / TARGET}%` }} /></span>
    </div>`;
}
