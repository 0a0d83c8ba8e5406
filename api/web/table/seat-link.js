import { readGame } from "../client/api.js";
import { Refusal } from "../client/http.js";
import { keepSeat, ticketFor } from "../client/tickets.js";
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
  if (error) {
    const replaced = error instanceof Refusal && error.status === 401;
    return html`
      <${Notice} title="This link does not work">
        <p>${replaced ? "The seat has changed hands since. Ask the host for a new link." : error.message}</p>
        <a class="button" href=${hrefOf({ game: id })}>Go to the game</a>
      <//>`;
  }
  if (!game || game.you === null) return html`<${Notice} title="Finding your seat…" />`;
  const sit = () => {
    keepSeat({ game, token, watch_token: watchToken });
    redirectTo({ game: id });
  };
  const held = ticketFor(id).token;
  return html`
    <${Notice} title="Play as ${nameIn(game, game.you)}?">
      ${held && held !== token && html`<p>This replaces the seat that this browser holds in the game.</p>`}
      <button class="button primary" onClick=${sit}>Take the seat</button>
    <//>`;
}
