// What the dealer must read: a call for the floor, the steps of a ruling, the result, and a coming change of sign.

import { chips } from "../amounts.js";
import { cited, lines } from "../components.js";
import { el } from "../dom.js";
import { counted } from "../words.js";
import { opens, sends, timeIn } from "./controls.js";
import { drawJackpot } from "./jackpot.js";

/** @import { Hand, Table } from "./view.d.ts" */

/** @param {Table} table */
export function drawGuide(table) {
  const { hand } = table;
  return [
    drawCall(table),
    drawJackpot(table),
    drawNotice(table),
    drawClosing(table),
    hand && drawRuling(hand),
    hand?.over && drawResult(hand),
    drawTime(table),
  ];
}

/** @param {Table} table */
function drawCall({ summary: { call }, hand, may_rule }) {
  if (!call) return null;
  const mishap = call.hand === hand?.number && call.mishap;
  const answers = [
    mishap && opens("Rule on it", { sheet: "wrong", ...mishap }, "primary"),
    opens("Close the call", { sheet: "close-call" }),
  ];
  return el(
    "div",
    { class: "advice calling", "data-key": "call" },
    el("h2", {}, "The floor has been called"),
    el("p", {}, cited(call.reason, call.clause)),
    may_rule && el("div", { class: "answers" }, answers),
  );
}

/** @param {Hand} hand */
function drawRuling({ ruling, ruling_is_new }) {
  if (!ruling.length) return null;
  const steps = el("ol", {}, lines(ruling, "li"));
  if (!ruling_is_new) return el("details", { class: "advice" }, el("summary", {}, "Earlier ruling"), steps);
  return el("div", { class: "advice new", "data-key": "ruling" }, el("h2", {}, "Ruling"), steps);
}

/** @param {Hand} hand */
function drawResult({ result, working, prompts }) {
  const rest = lines([...working, ...prompts]);
  return el("div", { class: "advice result", "data-key": "result" }, lines(result, "h2"), rest);
}

/** @param {Table} table */
function drawNotice({ notice, may_rule }) {
  if (!notice) return null;
  const hands = notice.hands ? `After ${counted(notice.hands, "more hand")}` : "From the next hand";
  return el(
    "div",
    { class: "advice", "data-key": "notice" },
    el("h2", {}, "Announce a new sign"),
    el("p", {}, notice.words),
    el("p", {}, cited(`${hands}${notice.wait_ms ? `, but not before ${timeIn(notice.wait_ms)}` : ""}.`, notice.clause)),
    may_rule && sends("Withdraw", { do: "withdraw-notice" }),
  );
}

/** @param {Table} table */
function drawClosing({ closing: { announced, hands, wait_ms, clause }, may_rule }) {
  if (!announced) return null;
  const when = wait_ms ? `at ${timeIn(wait_ms)}` : hands ? `after ${counted(hands, "more hand")}` : "now";
  return el(
    "div",
    { class: "advice", "data-key": "closing" },
    el("h2", {}, cited(`The table closes ${when}`, clause)),
    may_rule && sends("Stay open", { do: "stay-open" }),
  );
}

/** @param {Table} table */
function drawTime(table) {
  const { start_time, next_charge_ms } = table.options;
  if (table.closed || (!start_time && next_charge_ms === null)) return null;
  const charge = `Time is ${chips(table, table.sign.commission?.per_hour ?? 0)} an hour`;
  const when = next_charge_ms === null ? "from the first hand" : `next due at ${timeIn(next_charge_ms)}`;
  return el(
    "div",
    { class: "advice", "data-key": "time" },
    el("p", {}, `${charge}, ${when}.`),
    start_time && table.may_deal && sends("The game has begun: collect it", { do: "start-time" }),
  );
}
