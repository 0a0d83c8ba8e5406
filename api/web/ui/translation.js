// A browser's translator swaps text nodes for <font> elements. Preact still holds the text nodes, so
// the page would stop changing. We put them back, blank, and undo the swap wherever Preact writes.

import { options } from "../vendor/preact.js";

/** @typedef {{ originals: Map<Text, string>, translations: Set<ChildNode> }} Swap */

/** @type {WeakMap<Node, Swap>} by the parent of the text */
const swaps = new WeakMap();

/** Call it after the first render. @param {Element} root */
export function allowTranslation(root) {
  const observer = new MutationObserver((records) => apply(noteSwap, records));
  /** @param {(record: MutationRecord) => void} handle @param {MutationRecord[]} records */
  function apply(handle, records) {
    records.forEach(handle);
    observer.takeRecords();
  }
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      apply(noteSwap, observer.takeRecords());
      render();
      const written = observer.takeRecords();
      written.forEach(keepWriting);
      apply(({ target }) => undoSwap(target instanceof Text ? target.parentNode : target), written);
    });
}

/** @param {MutationRecord} record a change that Preact did not make */
function noteSwap({ type, target: parent, addedNodes, removedNodes, nextSibling }) {
  if (type !== "childList") return;
  const swap = swaps.get(parent) ?? { originals: new Map(), translations: new Set() };
  swaps.set(parent, swap);
  for (const node of addedNodes) {
    const foreign = node instanceof Text ? !swap.originals.has(node) : node.nodeName === "FONT";
    if (foreign) swap.translations.add(/** @type {ChildNode} */ (node));
  }
  for (const node of removedNodes) {
    // The reader has asked for the original again.
    if (swap.translations.has(/** @type {ChildNode} */ (node))) return undoSwap(parent);
    if (!(node instanceof Text) || node.isConnected) continue;
    swap.originals.set(node, swap.originals.get(node) ?? node.data);
    node.data = "";
    parent.insertBefore(node, nextSibling?.parentNode === parent ? nextSibling : null);
  }
}

/** What Preact has just written must outlast the undoing. @param {MutationRecord} record */
function keepWriting({ target }) {
  if (target instanceof Text) swaps.get(target.parentNode ?? target)?.originals.delete(target);
}

/** The translator then sees fresh text, and translates it again. @param {Node | null} parent */
function undoSwap(parent) {
  const swap = parent && swaps.get(parent);
  if (!swap) return;
  swaps.delete(parent);
  for (const node of swap.translations) node.remove();
  for (const [node, text] of swap.originals) node.data = text;
}
