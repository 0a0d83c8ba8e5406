/** @import { Account, Content, Table, Verdict } from "./types.js" */

import { Icon } from "../../art/icons.js";
import { Money, Reputation } from "../../art/rewards.js";
import { html } from "../../ui/html.js";
import { counted } from "../../ui/words.js";
import { Goal } from "./status.js";
import { faultsInWords, OUTCOMES } from "./words.js";

/** @param {number} amount */
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** @param {{ coins: number, reputation: number }[]} lines @param {"coins" | "reputation"} column */
const sum = (lines, column) => lines.reduce((total, line) => total + line[column], 0);

/** @param {{ coins?: number, reputation?: number }} props */
const Sums = ({ coins, reputation }) => html`
  <dd>
    ${reputation ? html`<${Reputation} amount=${signed(reputation)} />` : null}
    ${coins ? html`<${Money} amount=${signed(coins)} />` : null}
  </dd>`;

/** The awards that the last shift's end brought or took, in words. @param {Table} table */
function awardsInWords(table) {
  const { events = [] } =
    table.steps.findLast(({ events }) => events.some(({ type }) => type === "shift_ended")) ?? {};
  const { awards } = /** @type {Content} */ (table.content);
  return events.flatMap((event) => {
    if (event.type !== "award_won" && event.type !== "award_returned") return [];
    const { name, text } = awards.find(({ id }) => id === event.card) ?? {};
    return `Award ${event.type === "award_won" ? "won" : "lost"}: ${name}. ${text}`;
  });
}

/** @param {{ table: Table, account: Account }} props */
export function ShiftAccount({ table, account }) {
  const { view, nameOf } = table;
  const { shift, orders = [], free_drinks = 0, lost_to_critics = 0, specialist_fees = 0 } = account;
  const {
    opening_coins = 0,
    opening_reputation = 0,
    shortfall = 0,
    outcome,
    targets = [],
  } = account;
  const opening = { coins: opening_coins, reputation: opening_reputation };
  const costs = [
    { name: "Free drinks for those kept waiting", coins: -free_drinks, reputation: 0 },
    { name: "Critics left unattended", coins: 0, reputation: -lost_to_critics },
    { name: "Specialist's fees", coins: -specialist_fees, reputation: 0 },
  ].filter(({ coins, reputation }) => coins || reputation);
  /** @param {"coins" | "reputation"} column */
  const total = (column) => sum([opening, ...orders, ...costs], column);
  const paid = orders.filter(({ faults }) => !faults.length).length;
  const salaries = account.salaries ?? 0;

  /** @param {string} name @param {number} coins @param {number} reputation */
  const balance = (name, coins, reputation) => html`
    <div class="total">
      <dt>${name}</dt>
      <dd>
        ${view.rules.includes("reputation") && html`<${Reputation} amount=${reputation} />`}
        <${Money} amount=${coins < 0 ? signed(coins) : coins} />
      </dd>
    </div>`;
  /** @param {Verdict} verdict */
  const judgement = (verdict) => html`
    <div>
      <dt>
        <${Icon} name=${verdict.faults.length ? "close" : "check"} /> ${verdict.name}
        <span class="hint">${nameOf(verdict.seat)}: ${verdict.faults.length ? faultsInWords(verdict) : "paid"}</span>
      </dt>
      <${Sums} ...${verdict} />
    </div>`;
  return html`
    <section class="kr-account panel stack" aria-label="Account">
      <h2>The account for shift ${shift}</h2>
      ${
        outcome &&
        html`<p class="kr-outcome ${outcome}">
          ${OUTCOMES[outcome]}${shortfall > 0 && ` The team was ${counted(shortfall, "coin")} short.`}
        </p>`
      }
      ${targets.length > 0 && html`<h3>How close you came</h3><${Goal} table=${table} targets=${targets} />`}
      <dl class="kr-ledger">
        ${balance("Opening balance", opening_coins, opening_reputation)}
        <div>
          <dt>${counted(paid, "order")} paid${paid < orders.length && `, ${orders.length - paid} not`}</dt>
          <${Sums} coins=${sum(orders, "coins")} reputation=${sum(orders, "reputation")} />
        </div>
        ${costs.map((cost) => html`<div><dt>${cost.name}</dt><${Sums} ...${cost} /></div>`)}
        <div><dt>Salaries${shortfall > 0 && " due"}</dt><${Sums} coins=${-salaries} /></div>
        ${balance("Closing balance", total("coins") - salaries, total("reputation"))}
      </dl>
      ${awardsInWords(table).map((text) => html`<p class="kr-outcome award">${text}</p>`)}
      ${orders.length > 0 && html`<details><summary>Each order</summary><dl class="kr-ledger">${orders.map(judgement)}</dl></details>`}
    </section>`;
}
