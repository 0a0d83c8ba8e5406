// One request, repeated until the server has answered it. A POST keeps its Idempotency-Key through
// every try, so however many of them arrive, it happens once.

const ANSWER_WITHIN_MS = 10_000;
const LONGEST_BACKOFF_MS = 4000;
const TRY_AGAIN = new Set([429, 502, 503, 504]);

/** The server said no. `code` is stable, and `message` is for people. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{ code?: string, detail?: string, errors?: { path: string, message: string }[] }} problem
   */
  constructor(status, { code = "unknown", detail, errors }) {
    const faults = errors?.slice(0, 3).map(({ path, message }) => `${path}: ${message}`);
    super(faults?.join("; ") || detail || `The server answered ${status}.`);
    this.status = status;
    this.code = code;
  }
}

/** `crypto.randomUUID` would do, but is missing over plain HTTP, as on a home network. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Jittered, so that a restarted server is not met by everybody at once. @param {number} failures */
export const backoffMs = (failures) =>
  Math.min(LONGEST_BACKOFF_MS, 200 * 2 ** failures) * (0.5 + Math.random() / 2);

/**
 * @typedef {object} Sending
 * @property {unknown} [body] JSON, or a file of it
 * @property {string} [token]
 * @property {string} [apiKey]
 * @property {string} [key] the Idempotency-Key, for a caller that keeps it through a reload
 * @property {number} [tries]
 * @property {AbortSignal} [signal] stops further tries
 */

/**
 * @template T
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path relative, so that the client works under a path prefix
 * @param {Sending} [sending]
 * @returns {Promise<T>}
 */
export async function request(method, path, sending = {}) {
  const { body, tries = 6, signal } = sending;
  const headers = headersFor(method, sending);
  const upload = body instanceof Blob;
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    let pause = backoffMs(failures);
    try {
      const response = await fetch(path, {
        method,
        headers,
        body: upload ? body : JSON.stringify(body),
        cache: "no-store",
        signal: upload ? null : AbortSignal.timeout(ANSWER_WITHIN_MS),
      });
      if (response.ok)
        return response.status === 204 ? /** @type {T} */ (null) : await response.json();
      pause = Math.max(pause, 1000 * (Number(response.headers.get("Retry-After")) || 0));
      throw new Refusal(response.status, await response.json().catch(() => ({})));
    } catch (error) {
      const lastTry = failures + 1 >= tries;
      if (error instanceof Refusal && (lastTry || !TRY_AGAIN.has(error.status))) throw error;
      if (lastTry) throw new Error("The server cannot be reached.", { cause: error });
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** @param {string} method @param {Sending} sending */
function headersFor(method, { body, token, apiKey, key }) {
  const headers = new Headers();
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (apiKey) headers.set("X-API-Key", apiKey);
  if (method === "POST") headers.set("Idempotency-Key", key ?? newKey());
  return headers;
}
