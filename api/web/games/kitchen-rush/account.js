/** @import { Account, Table, Verdict } from "./types.js" */

import { Icon } from "../../art/icons.js";
import { Money, Reputation } from "../../art/rewards.js";
import { html } from "../../ui/html.js";
import { faultsInWords, OUTCOMES } from "./words.js";

/** @param {number} amount */
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** @param {{ coins?: number, reputation?: number }} props */
const Sums = ({ coins, reputation }) => html`
  <dd>
    ${reputation ? html`<${Reputation} amount=${signed(reputation)} />` : null}
    ${coins ? html`<${Money} amount=${signed(coins)} />` : null}
  </dd>`;

/** @param {{ table: Table, account: Account }} props */
export function ShiftAccount({ table: { nameOf }, account }) {
  const { shift, orders, free_drinks, lost_to_critics, specialist_fees, salaries, outcome } =
    account;
  const costs = [
    { name: "Free drinks for those kept waiting", coins: -free_drinks, reputation: 0 },
    { name: "Critics left unattended", coins: 0, reputation: -lost_to_critics },
    { name: "Specialist's fees", coins: -specialist_fees, reputation: 0 },
    { name: "Salaries", coins: -salaries, reputation: 0 },
  ].filter(({ coins, reputation }) => coins || reputation);
  /** @param {"coins" | "reputation"} column */
  const total = (column) => [...orders, ...costs].reduce((sum, line) => sum + line[column], 0);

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
      ${outcome && html`<p class="kr-outcome ${outcome}">${OUTCOMES[outcome]}</p>`}
      <dl class="kr-ledger">
        ${orders.map(judgement)}
        ${costs.map((cost) => html`<div><dt>${cost.name}</dt><${Sums} ...${cost} /></div>`)}
        <div class="total"><dt>In all</dt><${Sums} coins=${total("coins")} reputation=${total("reputation")} /></div>
      </dl>
    </section>`;
}
