// What the compiler catches. If it let one of these through, this file would not compile.

import type { components } from "openapi";

type Schemas = components["schemas"];

export function mistakes(game: Schemas["Snapshot"], event: Schemas["Event"]): unknown[] {
  return [
    // @ts-expect-error: Panic Diner has days, not rounds.
    game.ruleset === "panic-diner" && game.view?.round,
    // @ts-expect-error: a lobby has no view.
    game.ruleset === "souvlaki-wars" && game.view.round,
    // @ts-expect-error: another seat sees how many cards were drawn, not which.
    event.type === "food_drawn_unseen" && event.cards,
    // @ts-expect-error: which customer?
    { type: "pick_customer" } satisfies Schemas["Action"],
    // @ts-expect-error: that option belongs to another game.
    { ruleset: "souvlaki-wars", players: 2, options: { level: 1 } } satisfies Schemas["NewGame"],
  ];
}
