/** @import { Chronicle } from "./chronicle.js" */
/** @import { Sitting } from "./table-page.js" */

import { Icon } from "../art/icons.js";
import { forkGame } from "../client/api.js";
import { askForSeat, keepHosting } from "../client/tickets.js";
import { withApiKey } from "../home/api-key.js";
import { goTo } from "../routes.js";
import { ErrandButton } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { nameIn } from "./position.js";

/**
 * Steps through a finished game.
 * @param {{ sitting: Sitting, chronicle: Chronicle, version: number, lookAt: (version: number | null) => void }} props
 */
export function Replay({ sitting: { game }, chronicle, version, lookAt }) {
  const [first, last] = [chronicle.startedAt, game.version];
  // Only where the slider comes to rest is worth a request.
  const [dragged, setDragged] = useState(/** @type {number | null} */ (null));
  const slider = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => slider.current?.focus(), []);
  const shown = dragged ?? version;

  /** @param {number} target */
  function moveTo(target) {
    setDragged(null);
    lookAt(Math.min(last, Math.max(first, target)));
  }
  /** @param {string} icon @param {string} label @param {number} target */
  const jump = (icon, label, target) => html`
    <button class="button small" onClick=${() => moveTo(target)}><${Icon} name=${icon} label=${label} /></button>`;

  async function fork() {
    const created = await withApiKey((apiKey) => forkGame(game.id, version, apiKey));
    if (!created) return;
    keepHosting(created);
    if (game.you !== null) {
      const name = nameIn(game, game.you);
      askForSeat(created.id, { name, seat: game.you, inviteCode: created.invite_code });
    }
    goTo({ game: created.id });
  }

  return html`
    <section class="replay panel stack" aria-label="Step through the game">
      <div class="row spread">
        ${jump("first", "First step", first)}${jump("back", "Previous step", version - 1)}
        <input ref=${slider} type="range" aria-label="Step" min=${first} max=${last} value=${shown}
          onInput=${() => setDragged(Number(slider.current?.value))}
          onChange=${() => moveTo(Number(slider.current?.value))} />
        ${jump("next", "Next step", version + 1)}${jump("last", "Last step", last)}
      </div>
      <p class="retold" role="status">
        <b>Step ${shown - first + 1} of ${last - first + 1}.</b> ${chronicle.toldAt(shown)}
      </p>
      <div class="row">
        <button class="button small" onClick=${() => lookAt(null)}>Show the result</button>
        ${
          version < last &&
          html`<${ErrandButton} class="button small" errand=${fork}><${Icon} name="fork" />Fork from here<//>`
        }
      </div>
    </section>`;
}
