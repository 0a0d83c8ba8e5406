// Turns a game's steps into the sentences of its log and the messages of its chat.

/** @import { Play } from "../games/game.js" */
/** @import { GameEvent, Step } from "../types.js" */

/** @typedef {{ id: number, version: number, text: string }} Line */
/** @typedef {Line & { seat: number, name: string, sung: boolean }} Saying */

/** Bookkeeping of the clock, which tells a player nothing. */
const UNTOLD = new Set(["seat_busy", "seat_rested", "seats_woken", "time_moved", "pace_cleared"]);

export class Chronicle {
  /** @type {Line[]} */
  lines = [];
  /** @type {Saying[]} */
  sayings = [];
  /** The version at which play began. */
  startedAt = 1;
  /** The version of the last step read. */
  version = 0;
  /** @type {Map<number, string>} as they were at the time, since seats change hands */
  #names = new Map();
  #steps;
  #play;
  #telling;

  /** @param {Step[]} steps which may grow @param {Play} play @param {unknown} content */
  constructor(steps, play, content) {
    this.#steps = steps;
    this.#play = play;
    this.#telling = {
      content,
      nameOf: (/** @type {number} */ seat) => this.#names.get(seat) ?? `Seat ${seat + 1}`,
    };
  }

  catchUp() {
    for (const { version, events } of this.#steps.slice(this.version)) {
      for (const event of events) this.#record(event, version);
      this.version = version;
    }
  }

  /** @param {number} version */
  toldAt(version) {
    const lines = this.lines.filter((line) => line.version === version);
    return lines.map((line) => line.text).join(" ");
  }

  /** @param {GameEvent} event @param {number} version */
  #record(event, version) {
    if (event.type === "seat_taken" || event.type === "seat_handed_over") {
      this.#names.set(event.seat, event.name);
    }
    if (event.type === "game_started") this.startedAt = version;
    if (event.type === "said") {
      const { seat, text, sung } = event;
      const name = this.#telling.nameOf(seat);
      this.sayings.push({ id: this.sayings.length, version, seat, name, text, sung });
    } else if (!UNTOLD.has(event.type)) {
      const text = this.#sentence(event);
      if (text) this.lines.push({ id: this.lines.length, version, text });
    }
  }

  /** @param {GameEvent} event */
  #sentence(event) {
    const { nameOf } = this.#telling;
    switch (event.type) {
      case "game_created":
        return "The table was set.";
      case "game_forked":
        return "This game plays on from here.";
      case "seat_taken":
        return `${event.name} sat down.`;
      case "seat_freed":
        return `${nameOf(event.seat)} left.`;
      case "seat_handed_over":
        return event.bot
          ? `A bot took over from ${event.name}.`
          : `${event.name}'s seat was given a new link.`;
      case "seat_resigned":
        return `${nameOf(event.seat)} resigned.`;
      case "game_started":
        return "The game began.";
      case "game_ended":
        return "The game ended.";
      case "game_paused":
        return event.seat === null
          ? "The game paused, as somebody seems to be away."
          : `${nameOf(event.seat)} paused the game.`;
      case "game_resumed":
        return `${nameOf(event.seat)} resumed the game.`;
      case "turn_timed_out":
        return `${nameOf(event.seat)} ran out of time, so a bot made the move.`;
      default:
        return this.#play.narrate(event, this.#telling);
    }
  }
}
