import type { ActionOf, Schemas, ViewOf } from "../../types.js";
import type { Table as AnyTable } from "../game.js";
import type { SundaeOffer } from "./tasks/dining-room.js";

export type Table = AnyTable<"kitchen-rush">;
export type View = ViewOf<"kitchen-rush">;
export type Action = ActionOf<"kitchen-rush">;
export type Event = Schemas["KitchenRushEvent"];
export type Content = Schemas["KitchenRushContent"];
export type Account = Schemas["KitchenRushAccount"];
export type Chef = Schemas["KitchenRushChefView"];
export type DiningTable = Schemas["KitchenRushDiningTable"];
export type Dish = Schemas["KitchenRushDishView"];
export type Flavour = Schemas["KitchenRushFlavour"];
export type Food = Schemas["KitchenRushFood"];
export type Glass = Schemas["KitchenRushHourglass"];
export type Ingredient = Schemas["KitchenRushIngredient"];
export type Order = Schemas["KitchenRushOrderView"];
export type Patron = Schemas["KitchenRushPatronFilled"];
export type Recipe = Schemas["KitchenRushRecipeFilled"];
export type Size = Schemas["KitchenRushSize"];
export type Spice = Schemas["KitchenRushSpice"];
export type Station = Schemas["KitchenRushStation"];
export type Store = Schemas["KitchenRushStore"];
export type Target = Schemas["KitchenRushTarget"];
export type Task = Schemas["KitchenRushTask"];
export type TaskCard = Schemas["KitchenRushTaskCardFilled"];
export type Verdict = Schemas["KitchenRushVerdict"];

/** One thing that a recipe asks for: a food, or a level of cooking or chilling. */
export type Piece = Food | "cook" | "chill";

/** The plate that an open task works on, if it works on one. */
export interface PlateChoice {
  plate?: { dish: Dish; name: string };
  pick(plate: string): void;
}

/** What the controls of an open task are given. */
export interface AtWork {
  table: Table;
  chef: Chef;
  task: Task;
  plate: PlateChoice["plate"];
  offer: SundaeOffer;
}
