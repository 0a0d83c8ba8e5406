import type { ActionOf, GameEvent, ViewOf } from "../../types.js";
import type { Table as AnyTable } from "../game.js";

export type Table = AnyTable<"souvlaki-wars">;
export type View = ViewOf<"souvlaki-wars">;
export type Action = ActionOf<"souvlaki-wars">;
export type PlayEvent = Extract<Action, { type: "play_event" }>;
export type Player = View["players"][number];
export type Owner = View["owners"][number];
export type Caption = View["captions"][number];
export type Customer = View["offer"][number];
export type Food = Customer["order"][number];
export type Event = GameEvent;
