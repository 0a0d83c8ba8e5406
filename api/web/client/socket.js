// A game's WebSocket, which carries its frames one way and its actions the other.

/** @import { Acting } from "../types.js" */
/** @import { Answer } from "./outbox.js" */
/** @import { OnFrame } from "./stream.js" */

import { ANSWER_WITHIN_MS, Refusal } from "./http.js";

/** A proxy may leave a socket hanging rather than refuse it. */
const FIRST_FRAME_WITHIN_MS = 8000;

export class Socket {
  /** Whether a frame has come. If it closes before one does, something in between refuses sockets. */
  worked = false;
  /** @type {Promise<void>} */
  closed;
  /** @type {Map<string, { resolve: (answer: Answer) => void, reject: (error: Error) => void }>} */
  #awaited = new Map();
  #socket;

  /** @param {string} path @param {string | undefined} token @param {OnFrame} onFrame @param {AbortSignal} signal */
  constructor(path, token, onFrame, signal) {
    const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ token: token ?? null }));
    socket.onmessage = (message) => {
      const { event, key, data, retry_after } = JSON.parse(message.data);
      const awaited = this.#awaited.get(key);
      if (event === "answer") return awaited?.resolve(data);
      if (event === "problem") return awaited?.reject(new Refusal(data.status, data, retry_after));
      this.worked = true;
      onFrame(event, data);
    };
    this.closed = new Promise((resolve) => {
      // On a dead link the close event may take minutes, so an abort does not wait for it.
      const close = () => {
        socket.close();
        for (const { reject } of this.#awaited.values()) reject(new Error("The socket closed."));
        resolve();
      };
      socket.onclose = close;
      signal.addEventListener("abort", close);
      setTimeout(() => this.worked || close(), FIRST_FRAME_WITHIN_MS);
    });
  }

  get isOpen() {
    return this.worked && this.#socket.readyState === WebSocket.OPEN;
  }

  /** Tries an action once. @param {string} key @param {Acting} body @returns {Promise<Answer>} */
  act(key, body) {
    return new Promise((resolve, reject) => {
      this.#awaited.set(key, { resolve, reject });
      setTimeout(() => reject(new Error("No answer came.")), ANSWER_WITHIN_MS);
      this.#socket.send(JSON.stringify({ key, ...body }));
    }).finally(() => this.#awaited.delete(key));
  }
}
