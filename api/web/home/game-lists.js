/** @import { Markup } from "../games/game.js" */
/** @import { Ticket } from "../client/tickets.js" */
/** @import { Ruleset, Snapshot, Summary } from "../types.js" */

import { Icon } from "../art/icons.js";
import { listLobbies, readGame } from "../client/api.js";
import { Refusal } from "../client/http.js";
import { allTickets, tearUpTicket } from "../client/tickets.js";
import { boxOf } from "../games/registry.js";
import { hrefOf } from "../routes.js";
import { agreed } from "../ui/ask.js";
import { html } from "../ui/html.js";
import { useBeat, useLoaded } from "../ui/loading.js";
import { counted, listed, spelledOut } from "../ui/words.js";
import { useState } from "../vendor/hooks.js";

const REFRESH_MS = 5000;
const FIRST_FEW = 4;

/** @param {{ rulesets: Ruleset[] }} props */
export function YourGames({ rulesets }) {
  const [tickets, setTickets] = useState(allTickets);
  const [all, setAll] = useState(false);
  if (!tickets.length) return null;
  /** @param {Ticket} ticket */
  const forget = ({ id }) => {
    tearUpTicket(id);
    setTickets(allTickets());
  };
  const shown = all ? tickets : tickets.slice(0, FIRST_FEW);
  return html`
    <section class="stack" aria-labelledby="your-games">
      <h2 id="your-games">Your games</h2>
      <ul class="game-list bare">
        ${shown.map(
          (ticket) => html`
            <${YourGame} key=${ticket.id} ticket=${ticket} rulesets=${rulesets} forget=${() => forget(ticket)} />`,
        )}
      </ul>
      ${
        shown.length < tickets.length &&
        html`<p><button class="button small" onClick=${() => setAll(true)}>Show all ${tickets.length}</button></p>`
      }
    </section>`;
}

/** A seat may have passed to somebody else, and the game can still be watched. @param {Ticket} ticket */
const readAsHolder = ({ id, token }) =>
  readGame(id, { token }).catch((error) => {
    if (error instanceof Refusal && error.status === 401) return readGame(id);
    throw error;
  });

/** @param {{ ticket: Ticket, rulesets: Ruleset[], forget: () => void }} props */
function YourGame({ ticket, rulesets, forget }) {
  const { value: game, error } = useLoaded(() => readAsHolder(ticket), []);
  const question = {
    title: "Forget this game?",
    text: "It goes on without you, and this browser loses its seat.",
    yes: "Forget it",
  };
  const leave = async () =>
    (game?.status === "finished" || error || (await agreed(question))) && forget();
  const forgetButton = html`
    <button class="button quiet" onClick=${leave}><${Icon} name="close" label="Forget this game" /></button>`;
  if (error instanceof Refusal && error.status === 404) {
    return html`<li class="game-row panel"><p>This game is no longer on the server.</p>${forgetButton}</li>`;
  }
  if (!game)
    return html`<li class="game-row panel"><p class="hint">${error?.message ?? "Looking…"}</p></li>`;
  return html`
    <${GameRow} game=${game} rulesets=${rulesets} state=${standing(game)}
      verb=${game.status === "finished" ? "Review" : "Resume"}>${forgetButton}<//>`;
}

/** @param {Snapshot} game */
function standing({ status, clock, waiting_for, you }) {
  if (status === "lobby") return "Waiting for players";
  if (status === "finished") return "Finished";
  if (clock.paused) return "Paused";
  return you !== null && waiting_for.includes(you) ? "Your move" : "In play";
}

/** @param {{ rulesets: Ruleset[] }} props */
export function OpenGames({ rulesets }) {
  const { value: lobbies } = useLoaded(listLobbies, [useBeat(REFRESH_MS)]);
  const open = lobbies?.filter((game) => game.open);
  return html`
    <section class="stack" aria-labelledby="open-games">
      <h2 id="open-games">Open games</h2>
      ${open?.length === 0 && html`<p class="hint">Nobody is looking for players. Start a game and open it to anyone.</p>`}
      <ul class="game-list bare">
        ${open?.map(
          (game) => html`
            <${GameRow} key=${game.id} game=${game} rulesets=${rulesets} verb="Join"
              state="${counted(game.players - game.seats.length, "seat")} free" />`,
        )}
      </ul>
    </section>`;
}

/** @param {{ game: Snapshot | Summary, rulesets: Ruleset[], state: string, verb: string, children?: Markup }} props */
function GameRow({ game, rulesets, state, verb, children }) {
  const name = rulesets.find(({ id }) => id === game.ruleset)?.name ?? spelledOut(game.ruleset);
  return html`
    <li class="game-row panel">
      <${boxOf(game.ruleset).Cover} />
      <div>
        <h3>${name}</h3>
        <p class="hint"><b>${state}</b> ${listed(game.seats.map((seat) => seat.name))}</p>
      </div>
      <a class="button small" href=${hrefOf({ game: game.id })} aria-label="${verb} ${name}">${verb}</a>
      ${children}
    </li>`;
}
