// A game's server-sent events, for where a socket is refused. EventSource will not do, since it
// cannot send a player's token.

import { headersFor, newKey } from "./http.js";

/** @typedef {(event: string, data: unknown) => void} OnFrame */

/** A browser opens six connections to a server at most, and ordinary requests need some of them. */
const MOST_STREAMS = 3;

/**
 * Reads frames until the stream ends.
 * @param {string} path @param {string | undefined} token @param {OnFrame} onFrame @param {AbortSignal} signal
 */
export async function readStream(path, token, onFrame, signal) {
  const headers = headersFor("GET", { token });
  const response = await fetch(path, { headers, signal, cache: "no-store" });
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const frames = (unfinished + chunk.value).split("\n\n");
    unfinished = frames.pop() ?? "";
    for (const frame of frames) {
      /** @param {string} name */
      const field = (name) => frame.match(`(?:^|\n)${name}: ([^\n]*)`)?.[1];
      const [event, data] = [field("event"), field("data")];
      if (event && data) onFrame(event, JSON.parse(data));
    }
  }
}

const THIS_TAB = newKey();

/**
 * Tells the browser's other tabs that this one streams. Only the few that began last may.
 * @param {() => void} onOusted @param {AbortSignal} signal
 */
export function claimStream(onOusted, signal) {
  const tabs = new BroadcastChannel("shortorder:streams");
  const later = new Set();
  tabs.postMessage(THIS_TAB);
  tabs.onmessage = ({ data }) => later.add(data).size >= MOST_STREAMS && onOusted();
  signal.addEventListener("abort", () => tabs.close());
}
