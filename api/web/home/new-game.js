/** @import { NewGame, Ruleset } from "../types.js" */

import { Icon } from "../art/icons.js";
import { createGame } from "../client/api.js";
import { askForSeat, keepHosting, lastName } from "../client/tickets.js";
import { boxOf } from "../games/registry.js";
import { redirectTo } from "../routes.js";
import {
  Choice,
  FileButton,
  NameField,
  Select,
  submitted,
  Toggle,
  useErrand,
} from "../ui/fields.js";
import { html } from "../ui/html.js";
import { TopBar, useTitle } from "../ui/page.js";
import { toastTrouble } from "../ui/toasts.js";
import { counted, spelledOut } from "../ui/words.js";
import { useState } from "../vendor/hooks.js";
import { withApiKey } from "./api-key.js";
import { takeDraft } from "./draft.js";
import { readPack, withPack } from "./pack-file.js";
import { HowToPlay, RulesetTags } from "./ruleset.js";

const TURN_LIMITS = [
  [null, "No limit"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [86_400, "1 day"],
];
const SPEEDS = [
  [0.5, "Half speed"],
  [0.75, "Relaxed"],
  [1, "As in the box"],
  [1.5, "Frantic"],
];
const BOT_PACES = [
  [4000, "Leisurely"],
  [2000, "Steady"],
  [1000, "Brisk"],
];

/** @param {number} least @param {number} most */
const numbers = (least, most) =>
  Array.from({ length: most - least + 1 }, (_, index) => [least + index, String(least + index)]);

/** @param {Ruleset} ruleset */
const blankForm = (ruleset) => ({
  name: lastName(),
  players: ruleset.min_players,
  bots: 0,
  bot: "standard",
  options: {},
  open: false,
  turnSeconds: /** @type {number | null} */ (null),
  speed: 1,
  paceMs: 2000,
  pack: /** @type {{ file: string, text: string } | null} */ (null),
});

/** @typedef {ReturnType<typeof blankForm>} Form */
/** @typedef {<K extends keyof Form>(name: K) => { value: Form[K], onChange: (value: Form[K]) => void }} Bind */

/** @param {Ruleset} ruleset @param {Form} form */
async function start(ruleset, form) {
  const settings = /** @type {NewGame} */ ({
    ruleset: ruleset.id,
    players: form.players,
    options: form.options,
    bots: Array(form.bots).fill(form.bot),
    clock: { speed: form.speed, pace_ms: form.paceMs, turn_seconds: form.turnSeconds },
    listed: form.open,
    open: form.open,
  });
  const body = form.pack ? withPack(settings, form.pack.text) : settings;
  const created = await withApiKey((apiKey) => createGame(body, apiKey));
  if (!created) return;
  keepHosting(created);
  askForSeat(created.id, { name: form.name.trim(), inviteCode: created.invite_code });
  redirectTo({ game: created.id });
}

/** @param {{ ruleset: Ruleset }} props */
export function NewGamePage({ ruleset }) {
  const { Cover, OptionsForm, resolveOptions } = boxOf(ruleset.id);
  const [filled, setFilled] = useState(() => ({ ...blankForm(ruleset), ...takeDraft() }));
  const [busy, run] = useErrand();
  useTitle(ruleset.name);
  const form = {
    ...filled,
    bots: Math.min(filled.bots, filled.players - 1),
    options: resolveOptions?.(filled.options, filled.players) ?? filled.options,
  };
  /** @type {Bind} */
  const bind = (name) => ({
    value: form[name],
    onChange: (value) => setFilled((last) => ({ ...last, [name]: value })),
  });
  const friends = form.players - form.bots - 1;
  return html`
    <${TopBar} title=${ruleset.name} />
    <main class="two-up">
      <form class="panel stack" onSubmit=${submitted(() => run(() => start(ruleset, form)))}>
        <h2>Set the table</h2>
        <${NameField} ...${bind("name")} />
        <${Choice} label="Players" choices=${numbers(ruleset.min_players, ruleset.max_players)} ...${bind("players")} />
        <${Choice} label="Of them, bots" choices=${numbers(0, form.players - 1)} ...${bind("bots")} />
        <${OptionsForm} options=${form.options} players=${form.players} onChange=${bind("options").onChange} />
        ${
          friends > 0 &&
          html`<${Toggle} label="Open to anyone" hint="Shown on the front page, with no invitation needed."
            ...${bind("open")} />`
        }
        <${MoreSettings} ruleset=${ruleset} bind=${bind} />
        <button class="button primary" aria-busy=${busy}>
          ${friends ? `Create and invite ${counted(friends, "friend")}` : "Start playing"}
        </button>
      </form>
      <section class="game-box panel">
        <${Cover} />
        <div class="stack">
          <h2>How to play</h2>
          <${RulesetTags} ruleset=${ruleset} />
          <${HowToPlay} ruleset=${ruleset} />
        </div>
      </section>
    </main>`;
}

/** @param {{ ruleset: Ruleset, bind: Bind }} props */
function MoreSettings({ ruleset, bind }) {
  const pack = bind("pack");
  /** @param {File} file */
  const choosePack = (file) =>
    readPack(file).then((text) => pack.onChange({ file: file.name, text }), toastTrouble);
  return html`
    <details>
      <summary>More settings</summary>
      <div class="stack">
        <${Select} label="Kind of bot" choices=${ruleset.bots.map((bot) => [bot, spelledOut(bot)])} ...${bind("bot")} />
        ${
          ruleset.real_time &&
          html`
            <${Select} label="Bots' pace" choices=${BOT_PACES} ...${bind("paceMs")} />
            <${Select} label="Speed of the clock" choices=${SPEEDS} ...${bind("speed")} />`
        }
        <${Select} label="Time for a move, before a bot makes it" choices=${TURN_LIMITS} ...${bind("turnSeconds")} />
        <div class="row">
          <${FileButton} label=${html`<${Icon} name="upload" />Use your own cards`} onFile=${choosePack} />
          <span class="hint">${pack.value?.file ?? "A content pack, in place of the house one."}</span>
          ${
            pack.value &&
            html`<button type="button" class="button small" onClick=${() => pack.onChange(null)}>Remove</button>`
          }
        </div>
      </div>
    </details>`;
}
