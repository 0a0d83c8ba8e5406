/** @import { Sitting } from "./table-page.js" */

import { Icon } from "../art/icons.js";
import { abortGame } from "../client/api.js";
import { HowToPlayButton } from "../home/ruleset.js";
import { linkTo } from "../routes.js";
import { agreed } from "../ui/ask.js";
import { Dialog, DialogButton } from "../ui/dialog.js";
import { ErrandButton } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { ShareLink } from "../ui/share.js";
import { useState } from "../vendor/hooks.js";
import { Preferences } from "./coach.js";
import { Terms } from "./lobby.js";
import { isSeated } from "./position.js";
import { Seats } from "./seats.js";

const RESIGN = {
  title: "Resign?",
  text: "A bot plays your seat from here on. You can stay and watch.",
  yes: "Yes, resign",
};
const ABORT = {
  title: "End the game for everybody?",
  text: "Nobody wins. The log stays, to step through or export.",
  yes: "Yes, end it",
};

/** @param {{ sitting: Sitting }} props */
export function TableMenu({ sitting }) {
  const { live, game, ruleset } = sitting;
  const { hostToken } = live.ticket;
  const [open, setOpen] = useState(false);

  async function resign() {
    if (!(await agreed(RESIGN))) return;
    setOpen(false);
    await live.send({ action: { type: "resign" } });
  }
  async function abort() {
    if (!(await agreed(ABORT))) return;
    setOpen(false);
    await abortGame(game.id, hostToken);
  }

  return html`
    <button class="button quiet" aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      <${Icon} name="menu" /><span class="roomy">Menu</span>
    </button>
    ${
      open &&
      html`<${Dialog} title="At this table" onClose=${() => setOpen(false)}>
        <${Seats} sitting=${sitting} />
        <${Terms} sitting=${sitting} />
        <${Preferences} sitting=${sitting} />
        <div class="menu-buttons">
          <${HowToPlayButton} ruleset=${ruleset} />
          <${DialogButton} title="Let others watch" label=${html`<${Icon} name="eye" />Let others watch`}>
            <p>Spectators see the table, and nobody's secrets.</p>
            <${ShareLink} label="Spectator link" url=${linkTo({ game: game.id })} />
          <//>
          ${
            game.status === "playing" &&
            isSeated(game) &&
            html`<${ErrandButton} class="button danger" errand=${resign}><${Icon} name="flag" />Resign<//>`
          }
          ${
            game.status !== "finished" &&
            hostToken &&
            html`<${ErrandButton} class="button danger" errand=${abort}><${Icon} name="close" />End the game<//>`
          }
        </div>
      <//>`
    }`;
}
