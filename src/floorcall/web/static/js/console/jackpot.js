// The jackpot on the console: a hand that qualifies, and an uncontested winner's request to table their cards.

import { lines } from "../components.js";
import { el } from "../dom.js";
import { opens } from "./controls.js";
import { board } from "./hand-sheets.js";
import { picker } from "./picker.js";

/** @import { HandSheet } from "./hand-sheets.js" */
/** @import { Table } from "./view.d.ts" */

/** @param {Table} table */
export function drawJackpot({ jackpot, may_rule }) {
  if (!jackpot?.prompts.length) return null;
  return el(
    "div",
    { class: "advice new", "data-key": "jackpot" },
    el("h2", {}, jackpot.name),
    lines(jackpot.prompts),
    may_rule &&
      jackpot.recorded &&
      el("a", { class: "button", href: `/staff/jackpots/${jackpot.pool}` }, "Go to the jackpot"),
  );
}

/**
 * The next step for a hand that holds the table up.
 * @param {Table} table
 */
export function jackpotStep({ jackpot, summary }) {
  if (jackpot?.needs_count) return opens("Count the deck", { sheet: "count" }, "primary");
  if (!jackpot?.may_record) return opens("Call the floor", { sheet: "floor" }, "primary");
  return el("a", { class: "button primary", href: `/staff/live/${summary.id}/jackpot` }, "Record the jackpot hand");
}

/** @type {HandSheet} */
export function jackpot(table, draft, hand) {
  if (hand.skipped.length) return { ...board(table, draft, hand), title: "First, enter the board" };
  const finish = (/** @type {string[]} */ faces) => ({ do: "table-for-jackpot", token: "", faces });
  const slots = table.jackpot?.to_table ?? [];
  return { title: "Tabled for the jackpot", body: picker(table, draft, { slots, finish }) };
}
