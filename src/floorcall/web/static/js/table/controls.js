// The small parts of the table's page. <poker-table> sends a button's command when it is pressed.

import { cited, switchButton } from "../components.js";
import { el } from "../dom.js";

/**
 * @param {string} label
 * @param {object} command
 * @param {string} [name] for screen readers, where the label leans on what is around it
 */
export function commandButton(label, command, look = "button", name = undefined) {
  return el(
    "button",
    { class: look, type: "button", "data-command": JSON.stringify(command), "aria-label": name },
    label,
  );
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {object} command without its `on`
 */
export function commandSwitch(label, on, command) {
  return switchButton(label, on, { "data-command": JSON.stringify({ ...command, on: !on }) });
}

/**
 * @param {string} label
 * @param {string} id of a dialog
 */
export function opener(label, id, look = "button") {
  return el("button", { class: look, type: "button", "data-opens": id, "aria-haspopup": "dialog" }, label);
}

/**
 * The dock's one line on what is going on.
 * @param {string} text
 * @param {string | null} [clause]
 */
export function note(text, clause) {
  return el("p", { class: "prompt", "data-key": "note" }, cited(text, clause));
}
