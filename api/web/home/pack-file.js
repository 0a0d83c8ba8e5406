/** A content pack as people save one, which on Windows may be UTF-16. @param {File} file */
export async function readPack(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    throw new Error(`${file.name} is not JSON: ${error instanceof Error ? error.message : error}`);
  }
}
