// Stands in for a ruleset that has no folder of its own.

/** @import { Box } from "../game.js" */

import { CoverArt, PAINT, placed } from "../../art/art.js";
import { cloche } from "../../art/rewards.js";
import { html } from "../../ui/html.js";

/** @type {Box} */
export default {
  tagline: "Today's special, played from a plain list of moves.",
  Cover: () => html`<${CoverArt} sky=${PAINT.cream}>${placed(cloche, 160, 78, 1.8)}<//>`,
  HowToPlay: () => html`
    <p>Every move that the rules allow you is a button. Under the buttons is all that your seat can see.</p>`,
  OptionsForm: () => null,
  open: () => import("./play.js"),
};
