// Cards that bend the rules: the event and awards in force, and the training and specialist cards.

/** @import { Action, Table, TaskCard } from "./types.js" */

import { html } from "../../ui/html.js";
import { SPECIALIST } from "./hourglasses.js";

/** @param {string} kind @param {{ name: string, text: string }} card */
const face = (kind, { name, text }) =>
  html`<span><span class="tag">${kind}</span> <b>${name}.</b> ${text}</span>`;

/** @param {{ table: Table }} props */
export function Cards({ table: { view, you, playing, act } }) {
  const chef = you === null ? null : view.chefs[you];
  const nextAward = view.award_thresholds.find((threshold) => threshold > view.reputation);
  const specialistBusy = view.hourglasses.some(({ id, station }) => id === SPECIALIST && station);

  /** @param {string} kind @param {TaskCard} card @param {boolean} used @param {Action} action */
  const taskCard = (kind, card, used, action, busy = false) => html`
    <li key=${card.id}>
      ${face(kind, card)}
      ${
        playing &&
        view.phase === "shift" &&
        html`<button class="button small" aria-label="${used ? "Used" : "Use"} ${card.name}" disabled=${used || busy}
          onClick=${() => act(action)}>${used ? "Used" : "Use"}</button>`
      }
    </li>`;
  /** @param {TaskCard} card */
  const specialistCard = (card) =>
    taskCard(
      "Specialist",
      card,
      view.used_specialist_cards.includes(card.id),
      {
        type: "place_hourglass",
        hourglass: SPECIALIST,
        station: card.station,
        specialist_card: card.id,
      },
      specialistBusy,
    );
  return html`
    <ul class="kr-rule-cards bare" aria-label="Cards">
      ${view.event && html`<li>${face("Event", view.event)}</li>`}
      ${chef?.training && taskCard("Training", chef.training, chef.training_used, { type: "use_training" })}
      ${view.specialist_cards.map(specialistCard)}
      ${view.awards.map((card) => html`<li>${face("Award", card)}</li>`)}
      ${nextAward !== undefined && html`<li>The next award comes at ${nextAward} reputation.</li>`}
    </ul>`;
}
