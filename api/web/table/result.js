/** @import { Snapshot } from "../types.js" */
/** @import { Sitting } from "./table-page.js" */

import { Art } from "../art/art.js";
import { Icon } from "../art/icons.js";
import { cloche, trophy } from "../art/rewards.js";
import { exportUrl, readGame, rematch } from "../client/api.js";
import { newKey } from "../client/http.js";
import { keepHosting, keepSeat, stampTicket, ticketFor } from "../client/tickets.js";
import { proposeGame } from "../home/draft.js";
import { goTo, linkTo } from "../routes.js";
import { ErrandButton } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { useBeat } from "../ui/loading.js";
import { SeatBadge } from "../ui/seat.js";
import { listed, spelledOut } from "../ui/words.js";
import { useEffect } from "../vendor/hooks.js";
import { nameIn, tableOf } from "./position.js";

const ASK_ABOUT_REMATCH_MS = 3000;

/** @type {Record<string, string>} */
const CUT_SHORT = {
  aborted: "The host ended the game.",
  abandoned: "Everybody left the table.",
  last_standing: "Everybody else resigned.",
  step_limit: "The game reached the server's limit of moves.",
};

/** @param {{ sitting: Sitting, onReplay: () => void }} props */
export function Result({ sitting, onReplay }) {
  const { game, ruleset, play } = sitting;
  if (!game.result) return null;
  const { reason, winners } = game.result;
  const table = tableOf(sitting);
  return html`
    <section class="result panel" aria-labelledby="result">
      <${Art}>${winners.length ? trophy : cloche}<//>
      <div role="status">
        <h2 id="result">${headline(game, winners, ruleset.cooperative)}</h2>
        <p>${play.endings?.[reason] ?? CUT_SHORT[reason] ?? `${spelledOut(reason)}.`}</p>
      </div>
      ${table && !ruleset.cooperative && html`<${Scores} game=${game} scores=${game.result.scores} />`}
      ${table && play.Outcome && html`<div class="outcome"><${play.Outcome} table=${table} /></div>`}
      <div class="row">
        ${game.you !== null && html`<${NextLevelButton} sitting=${sitting} /><${RematchButton} sitting=${sitting} />`}
        ${table && html`<button class="button" onClick=${onReplay}><${Icon} name="eye" />Step through</button>`}
        <a class="button" href=${exportUrl(game.id)} download="${game.ruleset}-${game.id}.json">
          <${Icon} name="download" />Export
        </a>
        <a class="button" href="#">All games</a>
      </div>
    </section>`;
}

/** @param {Snapshot} game @param {number[]} winners @param {boolean} cooperative */
function headline(game, winners, cooperative) {
  if (!winners.length) return "Game over";
  if (cooperative) return "The team wins!";
  if (winners.length > 1)
    return `${listed(winners.map((seat) => nameIn(game, seat)))} share the win`;
  return winners[0] === game.you ? "You win!" : `${nameIn(game, winners[0])} wins`;
}

/** @param {{ game: Snapshot, scores: number[] }} props */
function Scores({ game, scores }) {
  /** @param {number} seat */
  const won = (seat) => Number(game.result?.winners.includes(seat));
  const ranked = game.seats.toSorted(
    (one, other) => won(other.seat) - won(one.seat) || scores[other.seat] - scores[one.seat],
  );
  return html`
    <ol class="scores bare" aria-label="Scores">
      ${ranked.map(
        ({ seat, name, resigned }) => html`
          <li>
            <${SeatBadge} seat=${seat} /><span>${name}${resigned && " (resigned)"}</span><b>${scores[seat]}</b>
          </li>`,
      )}
    </ol>`;
}

/** @param {{ sitting: Sitting }} props */
function NextLevelButton({ sitting: { game, play } }) {
  const next = play.nextLevel?.(game);
  if (!next) return null;
  const bots = game.seats.filter(({ bot }) => bot).length;
  const draft = { players: game.players, bots, options: next.options };
  return html`<button class="button primary" onClick=${() => proposeGame(game.ruleset, draft)}>${next.label}</button>`;
}

/** @param {{ sitting: Sitting }} props */
function RematchButton({ sitting: { live, game } }) {
  // A finished game's stream has closed, so we have to ask whether somebody wants another.
  useEffect(() => {
    if (game.rematch_id) return;
    readGame(game.id, { token: live.ticket.token, tries: 1 }).then(
      (fresh) => live.show(fresh),
      () => {},
    );
  }, [useBeat(ASK_ABOUT_REMATCH_MS)]);

  async function playAgain() {
    if (game.rematch_id && ticketFor(game.rematch_id).token) return goTo({ game: game.rematch_id });
    const { token, rematchKey = newKey() } = live.ticket;
    stampTicket(game.id, { rematchKey });
    const seated = await rematch(game.id, { token, key: rematchKey });
    const { host_token, invite_code } = seated;
    const { id } = seated.game;
    keepSeat(seated);
    if (host_token && invite_code) {
      keepHosting({
        id,
        host_token,
        invite_code,
        invite_url: linkTo({ game: id, invite: invite_code }),
      });
    }
    goTo({ game: id });
  }
  return html`
    <${ErrandButton} class="button primary" errand=${playAgain}>
      <${Icon} name="repeat" />${game.rematch_id ? "Join the rematch" : "Rematch"}
    <//>`;
}
