/** @import { Telling } from "../game.js" */
/** @import { Event } from "./types.js" */

import { counted } from "../../ui/words.js";
import { blunderInWords, knockInWords } from "./blunders.js";
import { inWords, menuOf } from "./menu.js";

/** @param {Extract<Event, { type: "day_ended" }>} event */
export function dayInWords({ day, ending, won }) {
  if (ending === "time_up") return `Day ${day} is lost: the sand ran out.`;
  if (!won) return `Day ${day} was done in time, but spoiled: no award.`;
  return `Day ${day} is won: ${ending === "last_star" ? "every star was taken" : "the guest was served"}!`;
}

/** @param {Event} event @param {Telling} telling @returns {string | undefined} */
export function narrate(event, { nameOf, content }) {
  const name = "seat" in event && typeof event.seat === "number" ? nameOf(event.seat) : "";
  const token = "dish" in event ? inWords(menuOf(content), event) : "";
  switch (event.type) {
    case "tokens_shown":
    case "tokens_spread":
      return `${counted(event.tokens.length, "token")} went on the table.`;
    case "challenge_revealed":
      return `Day ${event.day} brings ${event.challenge.name}.`;
    case "appointed":
      return `${nameOf(event.appointed)} is today's ${event.role}.`;
    case "seat_ready":
      return `${name} is ready.`;
    case "day_started":
      return `The hourglass was turned for day ${event.day}.`;
    case "visitor_seated":
      return `${event.card.name} sat down with ${name}.`;
    case "token_flipped":
      return `${name} turned up ${token}.`;
    case "token_touched":
      return `${name} got a flipper on ${token}.`;
    case "token_grabbed":
      return `${name} grabbed ${token}.`;
    case "token_placed": {
      const card = event.owner === event.seat ? "" : ` for ${nameOf(event.owner)}`;
      return `${name} served ${token}${card}${event.plate === null ? ", as a second helping" : ""}.`;
    }
    case "token_placed_for_guest":
      return `${name} served the guest ${token}.`;
    case "token_dropped":
      return `${name} put back ${token}.`;
    case "token_taken_back":
      return `${name} took ${token} back to the table.`;
    case "token_pointed_at":
      return `${name} ${event.sung ? "sang of" : "pointed at"} ${token}.`;
    case "complimented":
      return `${name} paid ${nameOf(event.to)} a compliment.`;
    case "order_completed":
      return `${name} completed the order for ${event.visitor}${event.star ? ", and took a star" : ""}.`;
    case "shouted":
      return `${name} shouted “Goal!”`;
    case "shout_missed":
      return `${name} forgot to shout.`;
    case "dirty_card_picked":
      return `${name} began washing up.`;
    case "token_scrubbed":
      return `${name} scrubbed ${token}.`;
    case "dirty_card_dropped":
      return `${name} stopped washing up.`;
    case "card_washed":
      return `${name} washed a card, and ${counted(event.tokens.length, "token")} came back.`;
    case "hourglass_knocked":
      return knockInWords(event, name);
    case "day_spoiled":
      return `Today's award is lost: ${blunderInWords(event.blunder, name)}.`;
    case "day_ended":
      return dayInWords(event);
    case "washer_emptied":
      return "The washer was jammed, so everything in it came clean overnight.";
    case "stack_refilled":
      return "The washed cards were shuffled back among the visitors.";
  }
}
