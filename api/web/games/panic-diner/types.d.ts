import type { ActionOf, Schemas, ViewOf } from "../../types.js";
import type { Table as AnyTable } from "../game.js";

export type Table = AnyTable<"panic-diner">;
export type View = ViewOf<"panic-diner">;
export type Action = ActionOf<"panic-diner">;
export type Event = Schemas["PanicDinerEvent"];
export type Content = Schemas["PanicDinerContent"];
export type Challenge = Schemas["PanicDinerChallenge"];
export type Course = Schemas["PanicDinerCourse"];
export type DirtyCard = Schemas["PanicDinerDirtyCard"];
export type Plate = Schemas["PanicDinerPlate"];
export type Token = Schemas["PanicDinerToken"];
export type Waiter = Schemas["PanicDinerWaiter"];

/** Whose order a token is carried to: a seat's, or the guest's. */
export type Customer = number | "guest";
