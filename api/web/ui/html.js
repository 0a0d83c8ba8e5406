import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

/** Markup. Whatever is interpolated becomes text or a property, and is never parsed as HTML. */
export const html =
  /** @type {(strings: TemplateStringsArray, ...values: unknown[]) => import("preact").VNode} */ (
    htm.bind(h)
  );

/** `classes("card", { anxious })` @param {string} always @param {Record<string, unknown>} when */
export const classes = (always, when) =>
  [always, ...Object.keys(when).filter((name) => when[name])].join(" ");
