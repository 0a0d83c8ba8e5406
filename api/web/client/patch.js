/** @typedef {{ op: string, path: string, value?: unknown }} Operation */

/**
 * Applies the operations of RFC 6902 that the server sends. The document is not changed, and the
 * result shares with it whatever the patch leaves alone.
 * @template T @param {T} document @param {Operation[]} patch @returns {T}
 */
export const patched = (document, patch) =>
  patch.reduce((last, operation) => changed(last, keysOf(operation.path), operation), document);

/** @param {string} pointer */
const keysOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/** @template T @param {T} node @param {string[]} keys @param {Operation} operation @returns {T} */
function changed(node, [key, ...rest], operation) {
  const { op, value } = operation;
  if (!["add", "remove", "replace"].includes(op)) throw new Error(`Unknown operation: ${op}`);
  if (key === undefined) return /** @type {T} */ (value);
  const copy = /** @type {T & object} */ (Array.isArray(node) ? [...node] : { ...node });
  if (rest.length) {
    Reflect.set(copy, key, changed(Reflect.get(copy, key), rest, operation));
  } else if (Array.isArray(copy)) {
    const index = key === "-" ? copy.length : Number(key);
    copy.splice(index, op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
  } else if (op === "remove") {
    Reflect.deleteProperty(copy, key);
  } else {
    Reflect.set(copy, key, value);
  }
  return copy;
}
