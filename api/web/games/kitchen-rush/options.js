/** @import { OptionsProps } from "../game.js" */
/** @import { OptionsOf } from "../../types.js" */
/** @import { Content } from "./types.js" */

import { readHousePack } from "../../client/api.js";
import { Choice, Select, TextField, Toggle } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { useLoaded } from "../../ui/loading.js";

/** @typedef {Partial<OptionsOf<"kitchen-rush">>} Options */
/** @typedef {NonNullable<Options["investments"]>[number]} Permanent */

/** @type {Permanent[]} */
const PERMANENT = [
  "new_plates",
  "repair_table",
  "additional_waiter",
  "repair_stove",
  "new_storeroom",
  "training",
  "first_temp",
  "second_temp",
  "specialist",
];
const MODES = [
  ["campaign", "Campaign: all seven scenarios"],
  ["scenario", "One scenario"],
  ["combined", "Combined: everything at once"],
  ["star_kitchen", "Star Kitchen: the hard campaign"],
];
const SCENARIOS = [1, 2, 3, 4, 5, 6, 7].map((number) => [number, `Scenario ${number}`]);
const GOALS = [
  ["normal", "Normal"],
  ["challenge", "Challenge"],
];
const PACES = [
  ["normal", "4 minutes"],
  ["family", "5 minutes"],
];
const TRIES = [20, 5, 3, 1].map((tries) => [tries, String(tries)]);

/** @param {Options} options */
const isCampaign = ({ mode = "campaign" }) => mode === "campaign" || mode === "star_kitchen";

/** Left unsaid, the tries would drop to 5 in a game with a time limit. @param {Options} options */
export const resolveOptions = (options) =>
  isCampaign(options) ? { ...options, max_attempts: options.max_attempts ?? 20 } : options;

/** @param {OptionsProps<"kitchen-rush">} props */
export function OptionsForm({ options, players, onChange }) {
  const { mode = "campaign", restaurant_name, goal, pace } = options;
  /** @template {keyof Options} K @param {K} name @param {Options[K]} usual */
  const bind = (name, usual) => ({
    value: options[name] ?? usual,
    onChange: (/** @type {Options[K]} */ value) =>
      onChange({ ...options, [name]: value || undefined }),
  });
  // The server refuses an option that belongs to another mode.
  /** @param {Options["mode"]} mode */
  const chooseMode = (mode) => onChange({ mode, restaurant_name, goal, pace });
  return html`
    <${TextField} label="Restaurant name" placeholder="Our Restaurant" maxlength="60" ...${bind("restaurant_name", "")} />
    <${Select} label="Way to play" choices=${MODES} value=${mode} onChange=${chooseMode} />
    ${
      mode === "scenario" &&
      html`
        <${Select} label="Scenario" choices=${SCENARIOS} ...${bind("scenario", 1)} />
        <${Start} options=${options} players=${players} onChange=${onChange} />`
    }
    ${isCampaign(options) && html`<${Choice} label="Tries at each scenario" choices=${TRIES} ...${bind("max_attempts", 20)} />`}
    ${mode !== "star_kitchen" && html`<${Choice} label="Goal" choices=${GOALS} ...${bind("goal", "normal")} />`}
    <${Choice} label="Length of a shift" choices=${PACES} ...${bind("pace", "normal")} />
    ${
      mode === "combined" &&
      html`
        <${Toggle} label="An event every shift" ...${bind("events", false)} />
        <${Toggle} label="Start with empty storerooms" ...${bind("empty_storerooms", false)} />
        <${Toggle} label="On strike" hint="One hourglass each is idle in the first shift." ...${bind("on_strike", false)} />`
    }`;
}

/** The coins and investments that a single scenario starts with. @param {OptionsProps<"kitchen-rush">} props */
function Start({ options, players, onChange }) {
  const { value } = useLoaded(() => readHousePack("kitchen-rush"), []);
  if (!value) return null;
  const pack = /** @type {Content} */ (value);
  const { start } = pack.scenarios[(options.scenario ?? 1) - 1];
  const { coins, investments } = options;

  /** @param {boolean} own */
  function chooseOwn(own) {
    const usual = { coins: start.coins[players - 2], investments: start.investments ?? [] };
    onChange({ ...options, ...(own ? usual : { coins: undefined, investments: undefined }) });
  }
  /** @param {string} text */
  const setCoins = (text) => onChange({ ...options, coins: text ? Number(text) : undefined });
  /** @param {Permanent} id @param {boolean} owned */
  function own(id, owned) {
    const chosen = new Set(investments);
    if (owned) chosen.add(id);
    else chosen.delete(id);
    // There is no second temp without a first.
    if (id === "second_temp" && owned) chosen.add("first_temp");
    if (!chosen.has("first_temp")) chosen.delete("second_temp");
    onChange({ ...options, investments: [...chosen] });
  }
  /** @param {Permanent} id */
  const toggle = (id) => html`
    <${Toggle} label=${pack.investments.find((each) => each.id === id)?.name} value=${investments?.includes(id)}
      onChange=${(/** @type {boolean} */ owned) => own(id, owned)} />`;
  return html`
    <${Toggle} label="Choose the starting coins and investments" value=${Boolean(investments)} onChange=${chooseOwn}
      hint="Otherwise you start with what a typical campaign has by then." />
    ${
      investments &&
      html`
        <${TextField} label="Coins" type="number" required min="0" max="1000" value=${coins ?? ""} onChange=${setCoins} />
        <div class="row" role="group" aria-label="Investments">${PERMANENT.map(toggle)}</div>`
    }`;
}
