/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Snapshot } from "../types.js" */
/** @import { Chronicle } from "./chronicle.js" */
/** @import { Sitting } from "./table-page.js" */

import { Icon } from "../art/icons.js";
import { forkGame, readPast } from "../client/api.js";
import { lastName, playerNamed, thisPlayer } from "../client/player.js";
import { keepHosting } from "../client/tickets.js";
import { withApiKey } from "../home/api-key.js";
import { goTo } from "../routes.js";
import { ErrandButton } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { useLoaded } from "../ui/loading.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { occupant } from "./position.js";

/**
 * The position at a version. The one before stays while it loads, but not if it fails to.
 * @param {LiveGame} live @param {number | null} version
 */
export function usePast(live, version) {
  const [tries, setTries] = useState(0);
  const { value, error } = useLoaded(async () => {
    if (version === null) return undefined;
    await live.log.readBack(Infinity);
    return readPast(live.id, version, live.token);
  }, [version, tries, live.game?.edits]);
  return { past: error ? undefined : value, error, retry: () => setTries(tries + 1) };
}

/**
 * Who sits in a fork. Nobody can see into a private one to choose a seat, so its players are invited.
 * @param {Snapshot} game
 */
const forkSeats = ({ seats, you, spectators }) =>
  seats.map(({ seat, player }) => {
    if (seat === you) return { player: "me" };
    return spectators === "none" && player && player !== thisPlayer()?.id ? { player } : null;
  });

/**
 * Steps through a finished game.
 * @param {{ sitting: Sitting, chronicle: Chronicle, version: number, lookAt: (version: number | null) => void }} props
 */
export function Replay({ sitting: { live, game }, chronicle, version, lookAt }) {
  const [first, last] = [live.log.startedAt, game.version];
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
    const { token } = await playerNamed(lastName() || (occupant(game, game.you)?.name ?? "Guest"));
    const body = { version, seats: forkSeats(game) };
    const created = await withApiKey((apiKey) => forkGame(game.id, body, { token, apiKey }));
    if (!created) return;
    keepHosting(created);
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
