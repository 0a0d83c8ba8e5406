// Cards that bend the rules: the event and awards in force, and the training and specialist cards.

/** @import { Action, Table, TaskCard } from "./types.js" */

import { html } from "../../ui/html.js";
import { worthGoing } from "./advice.js";
import { hasRoom } from "./figures.js";
import { SPECIALIST } from "./hourglasses.js";
import { STATIONS } from "./words.js";

/** The cards that open a task, to be used like the stations that they lie under. @param {{ table: Table }} props */
export function TaskCards({ table: { view, you, playing, act } }) {
  if (!playing || you === null) return null;
  const chef = view.chefs[you];
  const { training, training_used } = chef;
  const busy = view.hourglasses.some(({ id, station }) => id === SPECIALIST && station);

  /** @param {TaskCard} card @param {string} terms @param {boolean} disabled @param {Action} action */
  function button(card, terms, disabled, action) {
    const { id, name, text, station } = card;
    const waste = `${name} can be used only once a shift.`;
    const use = async () => (await worthGoing(view, chef, card, waste)) && act(action);
    return html`
      <button key=${id} class="button small" title=${text} disabled=${disabled} onClick=${use}>
        <span><span class="unseen">Use </span>${name}<span class="hint">${STATIONS[station]}, ${terms}</span></span>
      </button>`;
  }
  /** @param {TaskCard} card */
  function specialistCard(card) {
    const { id, station } = card;
    const used = view.used_specialist_cards.includes(id);
    /** @type {Action} */
    const action = { type: "place_hourglass", hourglass: SPECIALIST, station, specialist_card: id };
    return button(
      card,
      used ? "used" : "specialist",
      used || busy || !hasRoom(view, station),
      action,
    );
  }
  return html`
    <div class="kr-task-cards">
      ${training && button(training, training_used ? "used" : "training", training_used, { type: "use_training" })}
      ${view.specialist_cards.map(specialistCard)}
    </div>`;
}

/** @param {string} kind @param {{ name: string, text: string }} card */
const face = (kind, { name, text }) =>
  html`<li><span class="tag">${kind}</span> <b>${name}.</b> ${text}</li>`;

/** @param {{ table: Table }} props */
export function Cards({ table: { view, you } }) {
  const training = you !== null && view.chefs[you].training;
  const nextAward = view.award_thresholds.find((threshold) => threshold > view.reputation);
  return html`
    <ul class="kr-rule-cards bare" aria-label="Cards">
      ${view.awards.map((card) => face("Award", card))}
      ${training && face("Training", training)}
      ${view.specialist_cards.map((card) => face("Specialist, for a fee", card))}
      ${nextAward !== undefined && html`<li>The next award comes at ${nextAward} reputation.</li>`}
    </ul>`;
}

/** It changes this shift only, so it lies where it cannot be missed. @param {{ table: Table }} props */
export const EventCard = ({ table: { view } }) =>
  view.event && html`<ul class="kr-rule-cards bare">${face("Event", view.event)}</ul>`;
