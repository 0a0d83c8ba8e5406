// While the doors are shut: the set-up, the break between shifts, and investing.

/** @import { Schemas } from "../../types.js" */
/** @import { Action, Content, Table } from "./types.js" */

import { Money } from "../../art/rewards.js";
import { html } from "../../ui/html.js";
import { ReadyButton } from "../../ui/together.js";
import { counted } from "../../ui/words.js";
import { Goal } from "./status.js";
import { OUTCOMES, STATIONS } from "./words.js";

/** @type {Record<Schemas["KitchenRushRule"], string>} */
const RULES = {
  early_win: "You win as soon as a shift ends with the goal reached.",
  empty_storerooms: "The storerooms start empty: go to the market first.",
  failed_electrics: "The electrics have failed: fewer spaces at the stove and in the storerooms.",
  reputation: "A patron with stars brings reputation if the order is right, and costs it if not.",
  throwing_out: "At reception you may throw a patron out, to seat another.",
  serving: "Serve a finished order early, from the dining room, for a tip.",
  desserts: "Desserts are chilled in the fridge, once cooked and spiced.",
  ice_cream: "Offer sundaes in the dining room. Scoops go on last, and melt when the shift ends.",
};

/** @param {{ table: Table }} props */
export function Office({ table }) {
  const { view } = table;
  const investing = view.phase === "investing";
  return html`
    <section class="kr-office panel stack">
      ${investing ? html`<${Investing} table=${table} />` : html`<${Briefing} table=${table} />`}
      <${Offers} table=${table} />
      <${ReadyButton} table=${table} ready=${view.ready} label=${investing ? "Done investing" : `Start shift ${view.shift}`} />
    </section>`;
}

/** @param {{ table: Table }} props */
function Briefing({ table }) {
  const { phase, mode, scenario, scenario_name, attempt, rules, last_shift } = table.view;
  const { scenarios } = /** @type {Content} */ (table.content);
  // A campaign has met the last scenario's rules already.
  const known = mode === "scenario" || !scenario ? [] : (scenarios[scenario - 2]?.rules ?? []);
  const news = phase === "setup" ? rules.filter((rule) => !known.includes(rule)) : [];
  const lost = phase === "setup" && attempt > 1 && last_shift?.outcome;
  return html`
    <h2 data-prompt>${scenario && `Scenario ${scenario}: `}${scenario_name}</h2>
    ${lost && html`<p class="kr-outcome ${lost}">${OUTCOMES[lost]} This is try ${attempt}.</p>`}
    <p>Reach this goal by the end of shift 4, and pay the salaries after every shift.</p>
    <${Goal} table=${table} />
    ${news.length > 0 && html`<ul class="kr-news">${news.map((rule) => html`<li>${RULES[rule]}</li>`)}</ul>`}`;
}

/** @param {{ table: Table }} props */
function Investing({ table: { view, content } }) {
  const { scenario, record_sheet, investments_left, coins } = view;
  const next = scenario ?? 0;
  const granted = record_sheet.grants.includes(next + 1);
  const { grant } = /** @type {Content} */ (content).scenarios[next];
  return html`
    <h2 data-prompt>${granted ? `Well-wishers give you ${counted(grant ?? 0, "coin")}` : `Scenario ${scenario} is won!`}</h2>
    <p>
      The team has <${Money} amount=${coins} /> and may make ${counted(investments_left, "more investment")},
      to last the whole campaign. What you keep starts the next scenario.
    </p>`;
}

/** @param {{ table: Table }} props */
function Offers({ table: { view, legal, act } }) {
  /** @param {string} name @param {string} text @param {number} cost @param {Action} action */
  const offer = (name, text, cost, action, allowed = true) => html`
    <li key=${name}>
      <span><b>${name}</b><span class="hint">${text}</span></span>
      <button class="button small" onClick=${() => act(action)}
        disabled=${!legal.length || !allowed || cost > view.coins}>
        Buy <span class="unseen">${name} for</span> <${Money} amount=${cost} />
      </button>
    </li>`;
  return html`
    <ul class="kr-offers bare" aria-label="On offer">
      ${view.stock_offers.map(({ store, cost }) =>
        offer(`${STATIONS[store]} stock`, "Unpaid, it starts empty.", cost, {
          type: "stock",
          store,
        }),
      )}
      ${view.offers.map(({ name, text, cost, investment, permanent }) =>
        offer(
          name,
          text,
          cost,
          { type: "invest", investment },
          !permanent || view.investments_left > 0,
        ),
      )}
    </ul>`;
}
