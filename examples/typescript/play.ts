// Plays one seat against the standard bot, through a client generated from the OpenAPI document.
//
//   npm ci && npm run example
//   node build/typescript/play.js http://127.0.0.1:8000

import type { components, paths } from "openapi";
import createClient from "openapi-fetch";
import { describe, tell } from "./commentary.js";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8000" });

function ok<T>({ data, error }: { data?: T; error?: Schemas["ProblemDetails"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

/** Serves whenever it can, and spends nothing. */
function choose(legal: Schemas["SouvlakiWarsMove"][]): Schemas["SouvlakiWarsMove"] {
  const liked: Schemas["SouvlakiWarsMove"]["type"][] = ["serve", "play_food", "pass"];
  const choice = liked.flatMap((type) => legal.filter((move) => move.type === type))[0] ?? legal[0];
  if (!choice) throw new Error("It is not this seat's turn.");
  return choice;
}

const created = ok(
  await api.POST("/v1/games", {
    body: { ruleset: "souvlaki-wars", players: 2, bots: ["standard"], seed: 1 },
  }),
);
const path = { id: created.id };
const seat = ok(
  await api.POST("/v1/games/{id}/seats", {
    params: { path },
    body: { name: "Ada", invite_code: created.invite_code },
  }),
);
const headers = { Authorization: `Bearer ${seat.token}` };

let game = seat.game;
while (game.ruleset === "souvlaki-wars" && game.result === null) {
  if (game.legal_actions.length === 0) {
    const params = { path, query: { until: "turn" } } as const;
    game = ok(await api.GET("/v1/games/{id}", { params, headers }));
    continue;
  }
  const acted = ok(
    await api.POST("/v1/games/{id}/actions", {
      params: { path, header: { "Idempotency-Key": crypto.randomUUID() } },
      headers,
      body: { action: choose(game.legal_actions), expected_version: game.version },
    }),
  );
  for (const line of acted.events.flatMap(tell)) console.log(line);
  game = acted.game;
}
console.log(describe(game));
console.log(JSON.stringify(game.result));
