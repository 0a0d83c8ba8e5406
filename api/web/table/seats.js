// Who sits where, and what the host, or a player leaving the lobby, may do about it.

/** @import { Snapshot } from "../types.js" */
/** @import { Sitting } from "./table-page.js" */

import { Icon } from "../art/icons.js";
import { freeSeat, reissueTokens, takeSeat } from "../client/api.js";
import { keepSeat, stampTicket } from "../client/tickets.js";
import { linkTo } from "../routes.js";
import { agreed } from "../ui/ask.js";
import { Dialog } from "../ui/dialog.js";
import { ErrandButton } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { SeatBadge } from "../ui/seat.js";
import { ShareLink } from "../ui/share.js";
import { useState } from "../vendor/hooks.js";
import { nameIn, occupant } from "./position.js";

/** @param {Snapshot} game */
export const seatNumbers = (game) => [...Array(game.players).keys()];

/** @param {{ sitting: Sitting }} props */
export function Seats({ sitting }) {
  const { game } = sitting;
  return html`
    <ol class="seats bare" aria-label="Seats">
      ${seatNumbers(game).map((seat) => {
        const sitter = occupant(game, seat);
        return html`
          <li key=${seat}>
            <${SeatBadge} seat=${seat} />
            ${sitter ? html`<b>${sitter.name}</b>` : html`<span class="hint">Free seat</span>`}
            ${seat === game.you && html`<span class="tag bright">You</span>`}
            ${sitter?.bot && html`<span class="tag"><${Icon} name="bot" />Bot</span>`}
            ${sitter?.resigned && html`<span class="tag">Resigned</span>`}
            <span class="seat-tools">
              ${game.status === "lobby" && html`<${LobbyTools} sitting=${sitting} seat=${seat} />`}
              ${game.status === "playing" && html`<${TeamTools} sitting=${sitting} seat=${seat} />`}
            </span>
          </li>`;
      })}
    </ol>`;
}

/** @param {Sitting} sitting @param {number} seat */
async function vacate({ live, game }, seat) {
  const { token, hostToken } = live.ticket;
  if (seat !== game.you) return freeSeat(game.id, seat, hostToken);
  // Put down first, or the stream would report our own leaving as a lost seat.
  const { watchToken } = live.ticket;
  stampTicket(game.id, { token: undefined, watchToken: undefined });
  try {
    await freeSeat(game.id, seat, token);
  } catch (error) {
    stampTicket(game.id, { token, watchToken });
    throw error;
  } finally {
    live.open();
  }
}

/** @param {{ sitting: Sitting, seat: number }} props */
function LobbyTools({ sitting, seat }) {
  const { live, game } = sitting;
  const { hostToken } = live.ticket;
  if (seat === game.you) {
    return html`<${ErrandButton} class="button small" errand=${() => vacate(sitting, seat)}>Leave<//>`;
  }
  if (!hostToken) return null;
  if (occupant(game, seat)) {
    return html`
      <${ErrandButton} class="button small" label="Remove ${nameIn(game, seat)}" errand=${() => vacate(sitting, seat)}>
        Remove
      <//>`;
  }
  const addBot = () => takeSeat(game.id, { bot: "standard", seat }, { token: hostToken });
  return html`<${ErrandButton} class="button small" errand=${addBot}><${Icon} name="bot" />Add a bot<//>`;
}

/** Only a co-operative game's seats change hands in play. @param {{ sitting: Sitting, seat: number }} props */
function TeamTools({ sitting, seat }) {
  const { live, game, ruleset } = sitting;
  const { hostToken } = live.ticket;
  const [link, setLink] = useState("");
  const name = nameIn(game, seat);
  const isBot = Boolean(occupant(game, seat)?.bot);
  if (!ruleset.cooperative) return null;

  async function giveToBot() {
    const text = "The host can hand the seat back with a new link.";
    if (await agreed({ title: `Let a bot play for ${name}?`, text, yes: "Give it to a bot" })) {
      await vacate(sitting, seat);
    }
  }
  async function reissue() {
    const text = `${isBot ? "The bot stops playing" : "The device that plays it now loses the seat"}, and whoever opens the link takes over.`;
    if (
      !(await agreed({ title: `Make a new link for ${name}'s seat?`, text, yes: "Make the link" }))
    )
      return;
    const seated = await reissueTokens(game.id, seat, hostToken);
    if (seat === game.you) {
      keepSeat(seated);
      live.open();
    }
    setLink(linkTo({ game: game.id, token: seated.token ?? "", watch: seated.watch_token ?? "" }));
  }

  return html`
    ${
      !isBot &&
      (hostToken || seat === game.you) &&
      html`<${ErrandButton} class="button small" label="Give to a bot: ${name}" errand=${giveToBot}>Give to a bot<//>`
    }
    ${hostToken && html`<${ErrandButton} class="button small" label="New link for ${name}" errand=${reissue}>New link<//>`}
    ${
      link &&
      html`<${Dialog} title="${name}'s seat" onClose=${() => setLink("")}>
        <p>Whoever opens this link plays the seat, so send it to one person only.</p>
        <${ShareLink} label="Seat link" url=${link} />
        ${game.you === null && html`<a class="button" href=${link}>Play it on this device</a>`}
      <//>`
    }`;
}
