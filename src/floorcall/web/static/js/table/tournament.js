// What a table shows of the tournament that runs it: the level, and the viewer's own standing.

import { chips } from "../amounts.js";
import { el } from "../dom.js";
import { countdown } from "../words.js";
import { commandButton, note } from "./controls.js";
import { ownSeat } from "./reading.js";

/** @import { Table, Tournament } from "./view.d.ts" */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/**
 * @param {Tournament} event
 * @param {Table} table
 * @param {number} elapsedMs since it was sent
 */
export function drawLevel({ playing, level, stakes, left_ms, on_break, ticking, players }, table, elapsedMs) {
  if (!playing) return [];
  if (table.special) return [el("b", { title: table.special }, `This is ${table.special}`)];
  const time = countdown((left_ms ?? 0) - (ticking ? elapsedMs : 0));
  return [
    el("span", {}, el("b", {}, on_break ? "Break" : `Level ${level}`), on_break ? `, then ${stakes}` : ` · ${stakes}`),
    left_ms !== null && el("b", { role: "timer", "aria-label": `${time} left` }, time),
    el("span", {}, `${players} left`),
  ];
}

/**
 * The dock of somebody who has no part in the play just now. Null for one who has.
 * @param {Table} table
 * @param {Tournament} event
 */
export function drawStanding(table, event) {
  const { you } = event;
  const link = (/** @type {string} */ href, /** @type {string} */ text) =>
    el("a", { class: "button primary", href, "data-key": href }, text);
  const toEvent = link(`/tournaments/${event.id}`, "See the tournament");
  if (you?.place) {
    const place = `${you.place}${ENDINGS[ORDINALS.select(you.place)]}`;
    return [note(`You finished ${place}${you.prize && `, and win ${you.prize}`}.`), toEvent];
  }
  if (you?.must_rebuy) {
    const decline = commandButton("No, I am out", { do: "buy-back", what: "no-rebuy" });
    return [note("You have no chips. Rebuy now to play on."), ...drawOffers(table, event), decline];
  }
  if (ownSeat(table)) return you?.barred ? [note("You are serving a penalty, so your hands are dead.")] : null;
  if (you?.table) return [note("Your seat is at another table."), link(`/t/${you.table}`, "Go to your table")];
  if (you && !table.hold.includes("cancelled")) return [note("Stay here, and you will be taken to your next seat.")];
  return [note(table.hold || "You are watching."), toEvent];
}

/**
 * @param {Table} table
 * @param {Tournament} event
 */
export function drawOffers(table, { you }) {
  return (you?.offers ?? []).map(({ what, chips: amount, price }) => {
    const label = `${what === "rebuy" ? "Rebuy" : "Add on"} ${chips(table, amount)}${price && ` for ${price}`}`;
    return commandButton(label, { do: "buy-back", what }, "button primary");
  });
}
