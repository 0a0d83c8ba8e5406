// Being the same player on several devices.

import { Icon } from "../art/icons.js";
import { readPlayer, replacePlayerTokens } from "../client/api.js";
import { isDeadToken } from "../client/http.js";
import { readUnfinished } from "../client/own-games.js";
import { becomePlayer, lastName, thisPlayer } from "../client/player.js";
import { allTickets, keepSeat, ticketFor } from "../client/tickets.js";
import { linkTo, redirectTo } from "../routes.js";
import { DialogButton } from "../ui/dialog.js";
import { ErrandButton } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { useLoaded } from "../ui/loading.js";
import { Notice } from "../ui/page.js";
import { ShareLink } from "../ui/share.js";
import { toast } from "../ui/toasts.js";
import { useState } from "../vendor/hooks.js";

/** With a `game`, the link opens it. @param {{ game?: string, class?: string }} props */
export const AnotherDeviceButton = ({ game, class: look }) => html`
  <${DialogButton} class=${look} title="Play on another device" label=${html`<${Icon} name="link" />Another device`}>
    ${game && ticketFor(game).token ? html`<${TicketLink} game=${game} />` : html`<${PlayerLink} game=${game} />`}
  <//>`;

/** @param {{ game: string }} props */
function TicketLink({ game }) {
  const { token = "", watchToken: watch } = ticketFor(game);
  return html`
    <p>Open this link there, and both devices play your seat. So can anybody who has it.</p>
    <${ShareLink} label="Your link" url=${linkTo(watch ? { game, token, watch } : { game, player: token })} />`;
}

/** @param {{ game?: string }} props */
function PlayerLink({ game }) {
  const [player, setPlayer] = useState(thisPlayer);
  if (!player) return null;
  const signOutOthers = async () => {
    becomePlayer({ ...player, ...(await replacePlayerTokens(player.token)) }, lastName());
    setPlayer(thisPlayer());
    toast("Your other devices are signed out, and earlier links no longer work.");
  };
  return html`
    <p>Open this link there, and both devices have your games. Anybody who has it can play as you.</p>
    <${ShareLink} label="Your link" url=${linkTo({ ...(game && { game }), player: player.token })} />
    ${
      allTickets().some(({ token }) => token) &&
      html`<p class="hint">A game marked “This device only” has a link of its own, in its menu.</p>`
    }
    ${!game && html`<${ErrandButton} class="button small danger" errand=${signOutOthers}>Sign out my other devices<//>`}`;
}

/** Where a player's link lands. @param {{ token: string, game?: string }} props */
export function PlayerLinkPage({ token, game }) {
  const { value: player, error } = useLoaded(() => readPlayer(token), []);
  if (error) {
    return html`
      <${Notice} title="This link does not work">
        <p>${isDeadToken(error) ? "It is incomplete, or has been replaced. Get a new one from your other device." : error.message}</p>
        <a class="button" href="#">See all games</a>
      <//>`;
  }
  if (!player) return html`<${Notice} title="Finding your games…" />`;
  const former = thisPlayer()?.id === player.id ? undefined : thisPlayer();
  const become = async () => {
    if (former) await keepSeatsOf(former);
    becomePlayer({ id: player.id, token }, player.name);
    redirectTo(game ? { game } : {});
  };
  return html`
    <${Notice} title="Play as ${player.name} on this device?">
      ${
        former &&
        html`<p>
          This browser is another player, ${lastName()}. It keeps that player's unfinished games, and
          loses their finished ones and their rating.
        </p>`
      }
      <${ErrandButton} class="button primary" errand=${become}>Yes, that is me<//>
      <a class="button" href="#">No</a>
    <//>`;
}

/** @param {import("../client/player.js").Player} former */
async function keepSeatsOf({ id: player, token }) {
  for (const { id, seats } of await readUnfinished(token)) {
    if (seats.some((seat) => seat.player === player) && !ticketFor(id).token) keepSeat(id, token);
  }
}
