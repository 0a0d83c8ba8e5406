// Who is not at the table, and the stand-ins who play for them.

/** @import { Snapshot } from "../types.js" */
/** @import { Sitting } from "./table-page.js" */

import { Icon } from "../art/icons.js";
import { callStandIn } from "../client/api.js";
import { agreed } from "../ui/ask.js";
import { ErrandButton } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { useBeat } from "../ui/loading.js";
import { lasting } from "../ui/words.js";
import { isSeated, nameIn, occupant } from "./position.js";

/** The people who play their own seats. @param {Snapshot} game */
const present = (game) =>
  game.seats.filter(({ bot, resigned, away }) => !bot && !resigned && !away);

/** "offline for 2 minutes", or nothing. @param {Sitting} sitting @param {number} seat */
function offlineInWords({ live: { presence, connected, clock }, game }, seat) {
  const known = presence && connected && game.status !== "finished" && seat !== game.you;
  const since = known && !occupant(game, seat)?.bot && presence.offline_since[seat];
  return since ? `offline for ${lasting((clock.now() - Date.parse(since)) / 1000)}` : undefined;
}

/** @param {Sitting} sitting @param {number} seat */
function mayCallStandIn({ live, game }, seat) {
  const { stand_in_seconds, waiting_since } = game.clock;
  if (game.status !== "playing" || game.rated || !isSeated(game)) return false;
  if (!present(game).some((each) => each.seat === seat)) return false;
  if (seat === game.you) return true;
  const since = waiting_since[seat];
  return Boolean(
    stand_in_seconds && since && live.clock.now() >= Date.parse(since) + 1000 * stand_in_seconds,
  );
}

/** @param {{ sitting: Sitting, seat: number }} props */
export function OfflineTag({ sitting, seat }) {
  useBeat(1000);
  const offline = offlineInWords(sitting, seat);
  return offline ? html`<span class="tag offline">${offline}</span>` : null;
}

/** @param {{ sitting: Sitting, seat: number }} props */
export function StandInButton({ sitting, seat }) {
  const { live, game } = sitting;
  useBeat(1000);
  if (!mayCallStandIn(sitting, seat)) return null;
  const [own, name] = [seat === game.you, nameIn(game, seat)];
  const back = own ? "you are back" : `${name} is back`;
  async function call() {
    const title = own ? "Step away?" : `Call a stand-in for ${name}?`;
    const text =
      present(game).length > 1
        ? `A bot plays the seat until ${back}.`
        : "Nobody else is playing, so the game waits until somebody is back.";
    if (await agreed({ title, text, yes: own ? "Yes, step away" : "Yes, call one" })) {
      await callStandIn(game.id, seat, live.token);
    }
  }
  return html`
    <${ErrandButton} class="button small" label=${own ? undefined : `Call a stand-in for ${name}`} errand=${call}>
      ${own ? "Step away" : "Call a stand-in"}
    <//>`;
}

/** @param {{ sitting: Sitting }} props */
export const ReturnButton = ({ sitting: { live } }) => html`
  <${ErrandButton} class="button small primary" errand=${() => live.send({ action: { type: "return" } })}>
    <${Icon} name="play" />I am back
  <//>`;

/**
 * Names whoever the table misses most. It lies in the top bar, so that the board holds still.
 * @param {{ sitting: Sitting, onClick: () => void }} props
 */
export function AbsenceNote({ sitting, onClick }) {
  const { live, game } = sitting;
  useBeat(1000);
  const others = present(game).flatMap(({ seat }) => (seat === game.you ? [] : [seat]));
  const overdue = others.find((seat) => mayCallStandIn(sitting, seat));
  const seat = overdue ?? others.find((each) => offlineInWords(sitting, each));
  if (seat === undefined || game.status !== "playing" || !live.connected) return null;
  return html`
    <button class="absence-note" aria-haspopup="dialog" onClick=${onClick}>
      <span><b>${nameIn(game, seat)}</b>${overdue !== undefined && html`<u>Stand-in?</u>`}</span>
      ${" "}${offlineInWords(sitting, seat) ?? "has not moved"}
    </button>`;
}
