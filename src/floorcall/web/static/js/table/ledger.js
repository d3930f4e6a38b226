// Who is up and down: as the night goes, and once it has ended.

import { chips } from "../amounts.js";
import { classes, el } from "../dom.js";

/** @import { Result, Table } from "./view.d.ts" */

/**
 * @param {Table} table
 * @param {number} net
 */
function signed(table, net) {
  return `${net > 0 ? "+" : net < 0 ? "-" : ""}${chips(table, Math.abs(net))}`;
}

/** @param {Table} table */
export function drawLedger(table) {
  const over = table.summary.length > 0;
  const lines = over ? table.summary : table.standings;
  const download = el(
    "a",
    { class: "button", href: `/t/${table.id}/my-hands.phhs`, download: true },
    "Download my hands",
  );
  if (!lines.length) return [el("p", { class: "hint" }, "Nobody has bought chips yet.")];
  const sum = (/** @type {"bought" | "chips" | "net"} */ column) =>
    lines.reduce((total, line) => total + line[column], 0);
  const total = { name: "Total", bought: sum("bought"), chips: sum("chips"), net: sum("net") };
  const row = (/** @type {Result} */ { name, bought, chips: held, net }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("bdi", {}, name)),
      [bought, held].map((amount) =>
        el("td", { class: "figure" }, `${amount < 0 ? "-" : ""}${chips(table, Math.abs(amount))}`),
      ),
      el("td", { class: classes("figure net", net > 0 && "up", net < 0 && "down") }, signed(table, net)),
    );
  const text = [
    table.name,
    ...lines.map(({ name, net }) => `${name} ${signed(table, net)}`),
    `Bought in: ${chips(table, total.bought)}`,
  ];
  return [
    el(
      "p",
      { class: "hint" },
      over ? "The night's results, in play chips." : "So far tonight, not counting any hand in play.",
    ),
    el(
      "table",
      { class: "figures ledger" },
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          el("th", { scope: "col" }, "Player"),
          ["Bought", over ? "Left with" : "Has", "Result"].map((name) =>
            el("th", { scope: "col", class: "figure" }, name),
          ),
        ),
      ),
      el("tbody", {}, lines.map(row)),
      el("tfoot", {}, row(total)),
    ),
    el(
      "textarea",
      { id: "summary", class: "unseen", readonly: true, tabindex: -1, "aria-label": "The summary" },
      text.join("\n"),
    ),
    el(
      "div",
      { class: "pair" },
      el("button", { class: "button primary", "data-copies": "summary", "aria-live": "polite" }, "Copy the summary"),
      download,
    ),
  ];
}
