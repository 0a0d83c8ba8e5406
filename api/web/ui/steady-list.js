import { useRef } from "../vendor/hooks.js";

/**
 * Keeps each item in its place, so that nothing slides under a finger. One that leaves stays as
 * `gone` until a new one takes its place. Give the component a new `key` to close the gaps.
 * @template T
 * @param {readonly T[]} items
 * @param {(item: T) => string} idOf
 */
export function useSteadyList(items, idOf) {
  const places = useRef(/** @type {{ id: string, item: T, gone: boolean }[]} */ ([]));
  const present = new Map(items.map((item) => [idOf(item), item]));
  const list = places.current.map((place) => ({ ...place, gone: !present.has(place.id) }));
  for (const [id, item] of present) {
    const own = list.findIndex((place) => place.id === id);
    const index = own < 0 ? list.findIndex(({ gone }) => gone) : own;
    list[index < 0 ? list.length : index] = { id, item, gone: false };
  }
  places.current = list;
  return list;
}
