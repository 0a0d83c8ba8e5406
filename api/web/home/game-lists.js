/** @import { OwnGame } from "../client/own-games.js" */
/** @import { Markup } from "../games/game.js" */
/** @import { Ruleset, Snapshot, Summary } from "../types.js" */

import { Icon } from "../art/icons.js";
import { listGames } from "../client/api.js";
import { OwnGames } from "../client/own-games.js";
import { thisPlayer } from "../client/player.js";
import { tearUpTicket } from "../client/tickets.js";
import { boxOf } from "../games/registry.js";
import { hrefOf } from "../routes.js";
import { classes, html } from "../ui/html.js";
import { usePolled } from "../ui/loading.js";
import { useTitle } from "../ui/page.js";
import { absenceOf } from "../ui/seat.js";
import { counted, listed, nameAmong, spelledOut } from "../ui/words.js";
import { useMemo, useState } from "../vendor/hooks.js";
import { AnotherDeviceButton } from "./devices.js";

const REFRESH_MS = 3000;
const FIRST_FEW = 4;

/** @param {{ rulesets: Ruleset[] }} props */
export function YourGames({ rulesets }) {
  const source = useMemo(() => new OwnGames(), []);
  const { value: games = [], error, refresh } = usePolled(() => source.read(), REFRESH_MS);
  const [all, setAll] = useState(false);
  useTitle(games.some(isYourMove) ? "Your move" : undefined);
  if (!games.length && !thisPlayer()) return null;
  // The order does not follow the moves, so that no row slides under a finger.
  const sorted = games.toSorted(
    (a, b) => Number(isOver(a)) - Number(isOver(b)) || b.since - a.since,
  );
  const shown = sorted.filter((each, index) => all || index < FIRST_FEW || !isOver(each));
  /** @param {string} id */
  const forget = (id) => {
    tearUpTicket(id);
    refresh();
  };
  return html`
    <section class="stack" aria-labelledby="your-games">
      <div class="row spread">
        <h2 id="your-games">Your games</h2>
        ${thisPlayer() && html`<${AnotherDeviceButton} class="button small" />`}
      </div>
      ${error && html`<p class="hint" role="status">This list may be out of date. ${error.message}</p>`}
      <ul class="game-list bare">
        ${shown.map((own) => html`<${YourGame} key=${own.game.id} own=${own} rulesets=${rulesets} forget=${forget} />`)}
      </ul>
      ${
        shown.length < games.length &&
        html`<p><button class="button small" onClick=${() => setAll(true)}>Show all ${games.length}</button></p>`
      }
    </section>`;
}

/** @param {OwnGame} own */
const isOver = ({ game }) => game.status === "finished";

/** @param {OwnGame} own */
const isYourMove = ({ game, you }) =>
  you !== null && game.waiting_for.includes(you) && !absenceOf(seatOf(game, you));

/** @param {OwnGame["game"]} game @param {number | null} seat */
const seatOf = (game, seat) => game.seats.find((each) => each.seat === seat);

/** @param {{ own: OwnGame, rulesets: Ruleset[], forget: (id: string) => void }} props */
function YourGame({ own, rulesets, forget }) {
  const { game, you, byTicket } = own;
  // To forget a seat in play would leave the others waiting for it.
  const mayForget = byTicket && (isOver(own) || you === null);
  return html`
    <${GameRow} game=${game} rulesets=${rulesets} state=${standing(own)} urgent=${isYourMove(own)}
      note=${byTicket && "This device only"} verb=${isOver(own) ? "Review" : you === null ? "Open" : "Resume"}>
      ${
        mayForget &&
        html`<button class="button quiet" onClick=${() => forget(game.id)}><${Icon} name="close" label="Forget this game" /></button>`
      }
    <//>`;
}

/** @param {OwnGame} own */
function standing(own) {
  const { game, you } = own;
  if (game.status === "finished")
    return game.result?.winners.some((seat) => seat === you) ? "You won" : "Finished";
  if (game.reserved.some(({ player }) => player === thisPlayer()?.id)) return "You are invited";
  if (game.status === "lobby") return "Waiting for players";
  if (isYourMove(own)) return "Your move";
  const awaited = listed(game.waiting_for.map((seat) => nameAmong(game.seats, seat)));
  return absenceOf(seatOf(game, you)) ?? (awaited ? `Waiting for ${awaited}` : "Paused");
}

/** A lobby that everybody has left is not offered. @param {{ rulesets: Ruleset[] }} props */
export function OpenGames({ rulesets }) {
  const { value } = usePolled(() => listGames({ status: "lobby", online: true }), REFRESH_MS);
  /** @param {Summary} game */
  const freeSeats = ({ players, seats, reserved }) => players - seats.length - reserved.length;
  /** @param {Summary} game */
  const isYours = ({ seats }) => seats.some(({ player }) => player === thisPlayer()?.id);
  const open = value?.games.filter((game) => game.open && freeSeats(game) && !isYours(game));
  return html`
    <section class="stack" aria-labelledby="open-games">
      <h2 id="open-games">Open games</h2>
      ${open?.length === 0 && html`<p class="hint">Nobody else is looking for players. Start a game and open it to anyone.</p>`}
      <ul class="game-list bare">
        ${open?.map(
          (game) => html`
            <${GameRow} key=${game.id} game=${game} rulesets=${rulesets} verb="Join"
              state="${counted(freeSeats(game), "seat")} free" />`,
        )}
      </ul>
    </section>`;
}

/** @param {{ game: Snapshot | Summary, rulesets: Ruleset[], state: string, verb: string, urgent?: boolean, note?: string, children?: Markup }} props */
function GameRow({ game, rulesets, state, verb, urgent, note, children }) {
  const name = rulesets.find(({ id }) => id === game.ruleset)?.name ?? spelledOut(game.ruleset);
  return html`
    <li class="game-row panel">
      <${boxOf(game.ruleset).Cover} />
      <div>
        <h3>${name}</h3>
        <p class="hint"><b>${state}</b> ${listed(game.seats.map(({ seat }) => nameAmong(game.seats, seat)))}</p>
        ${note && html`<p class="hint">${note}</p>`}
      </div>
      <a class=${classes("button small", { primary: urgent })} href=${hrefOf({ game: game.id })}
        aria-label="${verb} ${name}">${verb}</a>
      ${children}
    </li>`;
}
