/** @import { NewGame } from "../types.js" */

/** The text of a content pack as people save one, which on Windows may be UTF-16. @param {File} file */
export async function readPack(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    JSON.parse(text);
    return text;
  } catch (error) {
    throw new Error(`${file.name} is not JSON: ${error instanceof Error ? error.message : error}`);
  }
}

/**
 * The pack goes as it was written, since parsing it here would hide a duplicate key from the server.
 * @param {NewGame} settings @param {string} pack
 */
export const withPack = (settings, pack) =>
  new Blob([JSON.stringify(settings).slice(0, -1), ',"content":', pack, "}"]);
