/** @import { Sitting } from "./table-page.js" */

import { askForSeat, lastName } from "../client/tickets.js";
import { boxOf } from "../games/registry.js";
import { HowToPlay } from "../home/ruleset.js";
import { linkTo } from "../routes.js";
import { NameField, Select, submitted } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { ShareLink } from "../ui/share.js";
import { counted, spelledOut } from "../ui/words.js";
import { useState } from "../vendor/hooks.js";
import { occupant } from "./position.js";
import { Seats, seatNumbers } from "./seats.js";

/** @param {{ sitting: Sitting, invite?: string }} props */
export function Lobby({ sitting, invite }) {
  const { live, game, ruleset } = sitting;
  const { inviteUrl, hostToken, inviteCode: keptCode } = live.ticket;
  const inviteCode = invite ?? keptCode;
  const mayJoin = game.open || Boolean(inviteCode);
  const invitation =
    inviteUrl ?? linkTo({ game: game.id, ...(inviteCode && { invite: inviteCode }) });
  return html`
    <div class="two-up">
      <div class="stack">
        ${game.you === null && mayJoin && html`<${JoinForm} sitting=${sitting} inviteCode=${inviteCode} />`}
        ${game.you === null && !mayJoin && html`<p class="banner">You are watching. To play, ask the host for the invite link.</p>`}
        <section class="panel stack">
          <h2>Waiting for ${counted(game.players - game.seats.length, "more player")}</h2>
          <p class="hint">Play starts when the last seat is taken.</p>
          <${Seats} sitting=${sitting} />
        </section>
        ${
          mayJoin &&
          (game.you !== null || hostToken) &&
          html`<section class="panel stack">
            <h2>Bring your friends</h2>
            <${ShareLink} label="Invite link" url=${invitation} />
          </section>`
        }
      </div>
      <section class="game-box panel">
        <${boxOf(ruleset.id).Cover} />
        <div class="stack">
          <h2>How to play</h2>
          <${Terms} sitting=${sitting} />
          <${HowToPlay} ruleset=${ruleset} />
        </div>
      </section>
    </div>`;
}

/** What the host chose. @param {{ sitting: Sitting }} props */
export function Terms({ sitting: { game } }) {
  const { speed, turn_seconds } = game.clock;
  const terms = [
    ...Object.entries(game.options).map(([name, value]) => optionInWords(name, value)),
    speed !== 1 && `Clock × ${speed}`,
    turn_seconds && `${turn_seconds} s a move`,
    game.forked_from && "Forked from another game",
    game.seeded && "Seeded: the deal may be known",
    game.imported && "Imported",
  ];
  return html`<p class="tags">${terms.map((term) => term && html`<span class="tag">${term}</span>`)}</p>`;
}

/** @param {string} name @param {unknown} value */
function optionInWords(name, value) {
  if (typeof value === "boolean") return value && spelledOut(name);
  const text = [value].flat().join(", ").replaceAll("_", " ");
  return text && `${spelledOut(name)}: ${text}`;
}

/** @param {{ sitting: Sitting, inviteCode?: string }} props */
function JoinForm({ sitting: { live, game }, inviteCode }) {
  const [name, setName] = useState(lastName);
  const [seat, setSeat] = useState(/** @type {number | undefined} */ (undefined));
  const busy = Boolean(live.ticket.joining);
  const free = seatNumbers(game).filter((each) => !occupant(game, each));
  function join() {
    if (live.ticket.joining) return;
    askForSeat(game.id, { name: name.trim(), seat, inviteCode });
    live.open();
  }
  return html`
    <form class="panel stack" onSubmit=${submitted(join)}>
      <h2>Pull up a chair</h2>
      <${NameField} value=${name} onChange=${setName} />
      ${
        game.forked_from &&
        html`<${Select} label="Seat" value=${seat} onChange=${setSeat}
          choices=${[[undefined, "Any"], ...free.map((each) => [each, `Seat ${each + 1}`])]} />`
      }
      <button class="button primary" aria-busy=${busy}>Join the game</button>
    </form>`;
}
