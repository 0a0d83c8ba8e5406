// What a scenario adds, and which control does it.

/** @import { Schemas } from "../../types.js" */
/** @import { Markup } from "../game.js" */
/** @import { Content, Table, View } from "./types.js" */

import { html } from "../../ui/html.js";
import { SPECIALIST } from "./hourglasses.js";

/** By a scenario's rules, its kinds of patron and its goal. @type {Record<Schemas["KitchenRushRule"], string> & Record<string, string>} */
const NEWS = {
  critic:
    "Critics order two dishes and bring many stars. One left at a table costs 1 reputation each shift, and throwing one out costs 3: take their order in the Dining room.",
  each_player:
    "Every player must reach the goal alone. A guest counts for whoever took the order, under exactly their number of stars, so look at the stars in the Dining room.",
  events: "An event card changes each shift. It shows under the goal once the shift starts.",
  office: "Between shifts the office has help for sale. Tap Buy, under the goal.",
  early_win: "You win as soon as a shift ends with the goal reached.",
  empty_storerooms:
    "The storerooms start empty: take an order, then tap Market and buy what is marked short.",
  failed_electrics:
    "The electrics have failed: the Stove and the stores have fewer spaces, shown as dots.",
  reputation:
    "A patron with stars brings reputation if the order is right, and costs it if not. Reputation wins awards, which help the whole team.",
  throwing_out: "At Reception, tap Throw out to swap a patron for a new one.",
  serving: "In the Dining room, tap Serve on a finished order for a tip.",
  vip: "VIPs order two dishes. Tap a dish's row on your order to choose which plate you work on.",
  desserts: "A snowflake on a dish means chilling: tap Fridge, once it is cooked and spiced.",
  ice_cream:
    "In the Dining room, tap Offer sundaes and then two patrons. Scoops come from the Freezer, go on last, and melt when the shift ends.",
  ice_cream_lover:
    "Ice cream lovers want scoops on the dish itself: tap Freezer when all else is done. Those do not count as sundaes.",
};

/** @param {Content["combined"]} [scenario] @returns {string[]} */
function topicsOf(scenario) {
  if (!scenario) return [];
  const { rules = [], deck, each_player } = scenario;
  return [
    ...rules,
    ...deck.piles.flatMap(({ kinds }) => kinds),
    ...(deck.critics?.some(Boolean) ? ["critic"] : []),
    ...(each_player ? ["each_player"] : []),
  ];
}

/** @param {View} view */
const helpers = ({ chefs, hourglasses }) =>
  [
    chefs.some(({ training }) => training) &&
      "Training: once a shift, tap your card under the stations to work there with no hourglass.",
    hourglasses.some(({ id, owner }) => owner === null && id !== SPECIALIST) &&
      "Temps are shared hourglasses. Tap one in your rack to send it next.",
    hourglasses.some(({ id }) => id === SPECIALIST) &&
      "The specialist is a shared hourglass. Tap one of its cards under the stations for a better task, at a fee.",
  ].filter(Boolean);

/** The children go between what is new and what is not. @param {{ table: Table, children: Markup }} props */
export function News({ table: { view, content, game }, children }) {
  const { scenarios, combined, office } = /** @type {Content} */ (content);
  const number = view.scenario;
  const topics = topicsOf(number ? scenarios[number - 1] : combined);
  if (!number && office?.sells?.length) topics.push("office");
  if (game.options.events) topics.push("events");
  const known = topicsOf(number ? scenarios[number - 2] : undefined);
  /** @param {boolean} old */
  const items = (old) =>
    Object.entries(NEWS)
      .filter(([topic]) => topics.includes(topic) && known.includes(topic) === old)
      .map(([, text]) => text);
  const [fresh, old] = [items(false), items(true)];
  const help = helpers(view);
  /** @param {string} label @param {unknown[]} lines */
  const list = (label, lines) =>
    html`<ul class="kr-news" aria-label=${label}>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
  return html`
    ${fresh.length > 0 && html`<h3>What is new</h3>${list("What is new", fresh)}`}
    ${children}
    ${help.length > 0 && html`<h3>Your helpers</h3>${list("Your helpers", help)}`}
    ${old.length > 0 && html`<details open=${view.mode !== "campaign"}><summary>Also in play</summary>${list("Also in play", old)}</details>`}`;
}
