/** @import { NewGame } from "../types.js" */

import { Icon } from "../art/icons.js";
import { checkPack } from "../client/api.js";
import { FileButton, Trouble } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { useLoaded } from "../ui/loading.js";
import { withApiKey } from "./api-key.js";

/**
 * The server reads the file's bytes, so it is judged as any other pack is.
 * @param {string} ruleset @param {File | null} file
 * @returns {{ ready: boolean, content?: NewGame["content"], error?: Error }}
 */
export function usePack(ruleset, file) {
  const { value } = useLoaded(async () => {
    if (!file) return undefined;
    try {
      const content = await withApiKey((apiKey) => checkPack(ruleset, file, apiKey));
      if (!content) throw new Error("the server needs its key to check it");
      return { file, content };
    } catch (error) {
      const reason = /** @type {Error} */ (error).message;
      return { file, error: new Error(`${file.name} cannot be used: ${reason}`) };
    }
  }, [file]);
  const verdict = value?.file === file ? value : undefined;
  return { ...verdict, ready: !file || Boolean(verdict?.content) };
}

/** @param {{ value: File | null, onChange: (file: File | null) => void }} props */
export const PackField = ({ value, onChange }) => html`
  <div class="row">
    <${FileButton} label=${html`<${Icon} name="upload" />Use your own cards`} onFile=${onChange} />
    ${!value && html`<span class="hint">A content pack, in place of the house one.</span>`}
  </div>`;

/** @param {{ file: File, pack: ReturnType<typeof usePack>, onRemove: () => void }} props */
export const PackVerdict = ({ file, pack: { ready, error }, onRemove }) => html`
  <${Trouble} error=${error} />
  <div class="row spread">
    <p class="hint" role="status">
      ${error ? "Mend the file and choose it again, or remove it." : `${ready ? "Playing with" : "Checking"} ${file.name}`}
    </p>
    <button type="button" class="button small" onClick=${onRemove}>Remove</button>
  </div>`;
