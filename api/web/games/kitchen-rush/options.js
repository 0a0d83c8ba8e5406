/** @import { OptionsProps } from "../game.js" */
/** @import { OptionsOf } from "../../types.js" */

import { Choice, Select, TextField, Toggle } from "../../ui/fields.js";
import { html } from "../../ui/html.js";

/** @typedef {Partial<OptionsOf<"kitchen-rush">>} Options */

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

/** @param {OptionsProps<"kitchen-rush">} props */
export function OptionsForm({ options, onChange }) {
  const { mode = "campaign", restaurant_name, goal, pace } = options;
  const campaign = mode === "campaign" || mode === "star_kitchen";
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
    ${mode === "scenario" && html`<${Select} label="Scenario" choices=${SCENARIOS} ...${bind("scenario", 1)} />`}
    ${campaign && html`<${Choice} label="Tries at each scenario" choices=${TRIES} ...${bind("max_attempts", 20)} />`}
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
