// What a pack calls its dishes.

/** @import { Content, Course } from "./types.js" */

/** @typedef {Map<string, { name: string, course: Course, monogram: string }>} Menu */

/** @type {WeakMap<Content, Menu>} */
const menus = new WeakMap();

/** @param {unknown} content */
export function menuOf(content) {
  const pack = /** @type {Content} */ (content);
  const menu = menus.get(pack) ?? readMenu(pack);
  menus.set(pack, menu);
  return menu;
}

/** A dish with no drawing is known by its monogram, so no two may share one. @param {Content} pack */
function readMenu({ dishes }) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  /** @type {Menu} */
  const menu = new Map();
  for (const { id, name, course } of dishes) {
    const letters = [...name].slice(0, 4).join("");
    const use = (uses.get(letters) ?? 0) + 1;
    uses.set(letters, use);
    menu.set(id, { name, course, monogram: use > 1 ? `${letters}${use}` : letters });
  }
  return menu;
}

/** "Pizza on red" @param {Menu} menu @param {{ dish: string, colour: string | null }} plate */
export function inWords(menu, { dish, colour }) {
  const name = menu.get(dish)?.name ?? "Turning over";
  return colour ? `${name} on ${colour}` : name;
}
