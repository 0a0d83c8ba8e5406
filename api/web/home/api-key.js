import { Refusal } from "../client/http.js";
import { browserShelf } from "../client/storage.js";
import { ask } from "../ui/ask.js";

/**
 * Makes a game, asking for the server's API key if it turns out to want one.
 * @template T
 * @param {(apiKey?: string) => Promise<T>} make
 * @returns {Promise<T | null>} null if the player has no key to give
 */
export async function withApiKey(make) {
  let apiKey = browserShelf.get("api-key", "");
  for (;;) {
    try {
      const made = await make(apiKey);
      browserShelf.set("api-key", apiKey || null);
      return made;
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 401)) throw error;
    }
    const answer = await ask({
      title: "This server needs a key",
      text: apiKey
        ? "That key was not accepted. Try again."
        : "Whoever runs it has a key for making games. Joining one needs no key.",
      secret: "API key",
      yes: "Use this key",
    });
    if (answer === null) return null;
    apiKey = answer;
  }
}
