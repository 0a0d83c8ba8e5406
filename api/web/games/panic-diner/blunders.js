// Why a star or a day's award was lost.

/** @import { Step } from "../../types.js" */
/** @import { Event, Table } from "./types.js" */

import { toast } from "../../ui/toasts.js";
import { useEffect, useRef } from "../../vendor/hooks.js";

/** @param {Extract<Event, { type: "day_spoiled" }>["blunder"]} blunder @param {string} name */
export const blunderInWords = (blunder, name) =>
  ({
    unsung: `${name} pointed or spoke without Sing`,
    missed_shout: `${name} did not tap Shout “Goal!” straight after an order`,
    woke_the_cat: `${name} woke the cat by tapping the hourglass`,
  })[blunder];

/** @param {readonly Step[]} steps @param {Event["type"]} type */
const lastStepWith = (steps, type) =>
  steps.findLast(({ events }) => events.some((event) => event.type === type));

/** What spoiled the last day that was spoiled. @param {Table} table */
export function lastBlunder({ steps, nameOf }) {
  const events = lastStepWith(steps, "day_spoiled")?.events ?? [];
  const spoiling = events.find((event) => event.type === "day_spoiled");
  return spoiling && blunderInWords(spoiling.blunder, nameOf(spoiling.seat));
}

/** @param {Extract<Event, { type: "hourglass_knocked" }>} knock @param {string} name */
export const knockInWords = ({ star_returned }, name) =>
  `${name} knocked the hourglass over, by tapping it. ${
    star_returned ? "That cost a star." : "Luckily they had no star to lose."
  }`;

/** Tells the team of each knock as it happens. @param {Table} table */
export function useKnockNotices({ game, steps, playing, nameOf }) {
  const joinedAt = useRef(game.version);
  const step = lastStepWith(steps, "hourglass_knocked");
  useEffect(() => {
    if (!playing || !step || step.version <= joinedAt.current) return;
    const knock = step.events.find((event) => event.type === "hourglass_knocked");
    if (knock) toast(knockInWords(knock, nameOf(knock.seat)), "trouble");
  }, [step?.version]);
}
