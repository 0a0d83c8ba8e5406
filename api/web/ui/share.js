import { Icon } from "../art/icons.js";
import { useMemo, useRef } from "../vendor/hooks.js";
import { encode } from "../vendor/uqr.js";
import { html } from "./html.js";
import { toast } from "./toasts.js";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** A link to pass on: as a QR code, as text, and by the clipboard. @param {{ label: string, url: string }} props */
export function ShareLink({ label, url }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // Plain HTTP has no clipboard API.
      if (!document.execCommand("copy")) return toast("Copy the selected link by hand.", "trouble");
    }
    toast("Link copied.");
  }
  return html`
    <div class="share">
      <${QrCode} text=${url} label="${label} as a QR code" />
      <div class="stack">
        <label class="field">${label}<input ref=${input} readonly value=${url} /></label>
        <button type="button" class="button" onClick=${copy}><${Icon} name="link" />Copy link</button>
      </div>
    </div>
    ${
      THIS_MACHINE.test(new URL(url).hostname) &&
      html`<p class="hint">
        This link works only on this computer. For other devices, serve with${" "}
        <code>--host 0.0.0.0</code> and open this computer's network address.
      </p>`
    }`;
}

/** @param {{ text: string, label: string }} props */
function QrCode({ text, label }) {
  const { size, data } = useMemo(() => encode(text, { border: 4, ecc: "M" }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`
    <svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${label} shape-rendering="crispEdges">
      <rect width=${size} height=${size} fill="#fff" /><path d=${squares.join("")} />
    </svg>`;
}
