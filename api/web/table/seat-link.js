import { readGame } from "../client/api.js";
import { isDeadToken } from "../client/http.js";
import { keepSeat, tokenFor } from "../client/tickets.js";
import { hrefOf, redirectTo } from "../routes.js";
import { html } from "../ui/html.js";
import { useLoaded } from "../ui/loading.js";
import { Notice } from "../ui/page.js";
import { nameIn } from "./position.js";

/**
 * Where a link with a seat's new tokens lands. They are tried before they replace any that we hold.
 * @param {{ id: string, token: string, watchToken: string }} props
 */
export function SeatLinkPage({ id, token, watchToken }) {
  const { value: game, error } = useLoaded(() => readGame(id, { token }), []);
  const { value: asBefore } = useLoaded(() => readGame(id, { token: tokenFor(id) }), []);
  if (error) {
    return html`
      <${Notice} title="This link does not work">
        <p>${isDeadToken(error) ? "The seat has changed hands since. Ask the host for a new link." : error.message}</p>
        <a class="button" href=${hrefOf({ game: id })}>Go to the game</a>
      <//>`;
  }
  if (!game || game.you === null) return html`<${Notice} title="Finding your seat…" />`;
  const seated = (asBefore?.you ?? game.you) !== game.you;
  const sit = () => {
    keepSeat(id, token, watchToken);
    redirectTo({ game: id });
  };
  return html`
    <${Notice} title="Play as ${nameIn(game, game.you)}?">
      ${seated && html`<p>This browser then plays that seat, in place of the one that it has in the game.</p>`}
      <button class="button primary" onClick=${sit}>Take the seat</button>
    <//>`;
}
