// The browser's counterparts of templates/components.html.

import { el } from "./dom.js";

/** @param {string} name */
export function icon(name) {
  return el("svg", { class: `icon ${name}`, "aria-hidden": "true" }, el("use", { href: `#icon-${name}` }));
}

/**
 * Words, and the clause that they rest on, as a link that opens in a new tab so that nobody leaves their table.
 * @param {string} text
 * @param {string | null} [clause]
 */
export function cited(text, clause) {
  if (!clause) return [text];
  const href = `/rules/${clause.split(" ").map(encodeURIComponent).join("/")}`;
  return [`${text} `, el("a", { class: "clause", href, target: "_blank" }, clause)];
}

/**
 * Words for screen readers alone.
 * @param {string} text
 */
export function unseen(text) {
  return el("span", { class: "unseen" }, text);
}

/**
 * @param {{text: string, clause?: string | null}[]} remarks
 * @param {string} [tag] of each
 */
export function lines(remarks, tag = "p") {
  return remarks.map(({ text, clause }) => el(tag, {}, cited(text, clause)));
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function switchButton(label, on, attributes = {}) {
  const state = { role: "switch", "aria-checked": `${on}` };
  return el("button", { class: "switch-button", type: "button", ...state, ...attributes }, label);
}

/** @param {string} label */
export function dealerButton(label) {
  return el("span", { class: "dealer-button", role: "img", "aria-label": label }, "D");
}
