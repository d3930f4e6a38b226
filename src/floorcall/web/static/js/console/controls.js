// The console's buttons and inputs. None has a listener: each says in its data what the console should do for it.

import { parseChips } from "../amounts.js";
import { switchButton } from "../components.js";
import { classes, el } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Command, Draft, Table } from "./view.d.ts" */
/** @typedef {Child | Child[]} Label */

// A tablet may keep another zone, or drift with the internet down. Its times must be those on the wall screens.
const { timeZone, nowMs } = document.getElementById("main")?.dataset ?? {};
const ROOM_AHEAD_MS = Number(nowMs) - Date.now();

/**
 * @param {Table} table
 * @param {string} [text]
 */
export function readChips(table, text = "") {
  return parseChips(text, table.sign.decimals);
}

/**
 * The time of day in the room, that long from now.
 * @param {number} ms
 */
export function timeIn(ms) {
  const moment = new Date(Date.now() + ROOM_AHEAD_MS + ms);
  return moment.toLocaleTimeString("en-GB", { timeStyle: "short", timeZone });
}

/**
 * Sends a command about the hand. The console adds the token.
 * @param {string} type
 * @param {object} fields
 * @returns {Command}
 */
export function report(type, fields) {
  return { do: "enter", token: "", report: { type, ...fields } };
}

/**
 * @param {Label} label
 * @param {Attributes} attributes
 * @param {string} style
 */
export function button(label, attributes, style = "") {
  return el("button", { type: "button", class: classes("button", style), ...attributes }, label);
}

/**
 * @param {Label} label
 * @param {Command | false | null} command with none, the button is disabled
 * @param {string} [style]
 */
export function sends(label, command, style) {
  return button(label, { "data-command": command && JSON.stringify(command), disabled: !command }, style);
}

/**
 * A sheet's main button, which Enter also presses.
 * @param {Label} label
 * @param {Command | false | null} command
 */
export function submits(label, command) {
  const main = sends(label, command, "primary large");
  main.setAttribute("type", "submit");
  return main;
}

/**
 * @param {Label} label
 * @param {Draft} draft a sheet, and what it starts with
 * @param {string} [style]
 */
export function opens(label, draft, style) {
  return button(label, { "data-open": JSON.stringify(draft), "aria-haspopup": "dialog" }, style);
}

/**
 * @param {Label} label
 * @param {Draft} change to the open sheet
 * @param {boolean} [pressed]
 */
export function chooses(label, change, pressed) {
  return button(label, { "data-change": JSON.stringify(change), "aria-pressed": pressed?.toString() });
}

/**
 * @param {string} label
 * @param {"checked" | "counted" | "agreed"} name
 * @param {Draft} draft
 */
export function confirms(label, name, draft) {
  return switchButton(label, Boolean(draft[name]), { "data-change": JSON.stringify({ [name]: !draft[name] }) });
}

/**
 * @param {string} label
 * @param {"name" | "amount" | "uncalled" | "note"} name
 * @param {Attributes} [attributes]
 */
export function entry(label, name, attributes = {}) {
  const inputmode = name === "amount" || name === "uncalled" ? "decimal" : "text";
  const input = el("input", { name, inputmode, autocomplete: "off", maxlength: 200, ...attributes });
  return el("label", { class: "field", "data-key": name }, label, input);
}

/**
 * @param {string} legend
 * @param {Child[]} choices
 * @param {string} [style]
 */
export function group(legend, choices, style = "choices") {
  return el("fieldset", { "data-key": legend }, el("legend", {}, legend), el("div", { class: style }, choices));
}

/**
 * @param {number[]} chosen
 * @param {number} item
 */
export function toggled(chosen, item) {
  return chosen.includes(item) ? chosen.filter((other) => other !== item) : [...chosen, item];
}

/**
 * A name on a button, cut short if it must be.
 * @param {string} [name]
 */
export function who(name) {
  return el("span", { class: "who" }, name);
}

/** @param {string} text */
export function readCount(text) {
  return /^\d{1,4}$/.test(text) ? Number(text) : null;
}
