// One game as this browser knows it: the newest snapshot, every step, and the actions on their way.

/** @import { Acting, Snapshot, Step } from "../types.js" */
/** @import { Refusal } from "./http.js" */

import { takeSeat } from "./api.js";
import { Outbox } from "./outbox.js";
import { ServerClock } from "./server-clock.js";
import { Stream } from "./stream.js";
import { keepSeat, stampTicket, ticketFor } from "./tickets.js";

export class LiveGame {
  /** @type {Snapshot | null} */
  game = null;
  /** @type {Step[]} */
  steps = [];
  connected = true;
  /** @type {Refusal | null} why the game cannot be shown at all */
  missing = null;
  clock = new ServerClock();

  /** @type {Stream | undefined} */
  #stream;
  /** @type {Outbox | undefined} */
  #outbox;
  /** @type {string | undefined} */
  #token;
  /** The version of this seat's newest action that has been answered. */
  #answered = 0;
  #closed = false;
  #onChange;
  #onTrouble;

  /**
   * @param {string} id
   * @param {() => void} onChange
   * @param {(error: unknown) => void} onTrouble
   */
  constructor(id, onChange, onTrouble) {
    this.id = id;
    this.#onChange = onChange;
    this.#onTrouble = onTrouble;
  }

  get ticket() {
    return ticketFor(this.id);
  }

  /** The actions that the snapshot does not show yet. */
  get pending() {
    const actions = this.#outbox?.letters.map((letter) => letter.body.action) ?? [];
    return actions.length && this.#streamWasQuicker() ? actions.slice(1) : actions;
  }

  /** Follows the game as whoever the ticket says we are. Call it again when that changes. */
  async open() {
    this.#hangUp();
    this.#onChange();
    await this.#sitDown();
    if (this.#closed) return;
    const { ticket } = this;
    // Another viewer is shown other secrets, so the log starts again.
    this.steps = [];
    this.#token = ticket.token;
    this.#hangUp();
    this.#stream = new Stream(ticket, {
      clock: this.clock,
      cursor: () => this.steps.at(-1)?.version ?? 0,
      onStep: (step) => this.steps.push(step),
      onSnapshot: (game) => this.show(game),
      onLink: (connected) => {
        this.connected = connected;
        this.#onChange();
      },
      onRefused: (refusal) => this.#turnedAway(refusal),
    });
    if (!ticket.token) return;
    this.#outbox = new Outbox(this.id, ticket.token, {
      onAccepted: ({ version, game }) => {
        this.#answered = version;
        this.show(game);
      },
      onRefused: (error) => {
        this.#onTrouble(error);
        this.#onChange();
      },
    });
  }

  close() {
    this.#closed = true;
    this.#hangUp();
  }

  /** @param {Acting} body */
  async send(body) {
    if (!this.#outbox?.letters.length) this.#answered = this.game?.version ?? 0;
    const accepted = this.#outbox?.post(body) ?? false;
    this.#onChange();
    return accepted;
  }

  /** Answers and the stream overtake one another, so only the newest counts. @param {Snapshot} game */
  show(game) {
    if (game.version >= (this.game?.version ?? 0)) this.game = game;
    this.#onChange();
  }

  #hangUp() {
    this.#stream?.close();
    this.#outbox?.close();
    this.#outbox = undefined;
  }

  async #sitDown() {
    const { joining, inviteCode } = this.ticket;
    if (!joining) return;
    try {
      const body = { name: joining.name, seat: joining.seat, invite_code: inviteCode };
      const joined = await takeSeat(this.id, body, { key: joining.key, tries: Infinity });
      keepSeat(joined);
      this.show(joined.game);
    } catch (error) {
      stampTicket(this.id, { joining: undefined });
      this.#onTrouble(error);
    }
  }

  /** Whether the snapshot already shows the action whose answer we still await. */
  #streamWasQuicker() {
    const { you, version = 0 } = this.game ?? {};
    return this.steps.slice(this.#answered, version).some((step) => step.seat === you);
  }

  /** @param {Refusal} refusal */
  #turnedAway(refusal) {
    if (refusal.status !== 401 || !this.#token) {
      this.missing = refusal;
      return this.#onChange();
    }
    // Another tab may already hold newer tokens.
    if (this.ticket.token === this.#token) {
      stampTicket(this.id, { token: undefined, watchToken: undefined });
      this.#onTrouble(refusal);
    }
    this.open();
  }
}
