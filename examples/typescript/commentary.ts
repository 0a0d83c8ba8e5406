// `ruleset` narrows a snapshot, and `type` narrows an event. Nothing here needs a cast.

import type { components } from "openapi";

type Schemas = components["schemas"];

export function describe(game: Schemas["Snapshot"]): string {
  if (game.view === null) return "The lobby is open.";
  switch (game.ruleset) {
    case "souvlaki-wars":
      return `Round ${game.view.round}: ${game.view.players.map((x) => x.money).join(" and ")} money.`;
    case "panic-diner":
      return `Day ${game.view.day}: ${game.view.stars_left} stars to go.`;
    case "kitchen-rush":
      return `Shift ${game.view.shift}: ${game.view.coins} coins.`;
    default:
      return "A newer server may have more games.";
  }
}

export function tell(event: Schemas["Event"]): string[] {
  switch (event.type) {
    case "customer_served":
      return [`Seat ${event.seat} served a customer for ${event.money} money.`];
    case "customer_walked_out":
      return [`A customer walked out on seat ${event.seat}: -${event.reputation_lost} reputation.`];
    default:
      return [];
  }
}
