// Moves chosen before the viewer's turn. The room knows nothing of them: the browser makes the move when its turn comes.

import { chips } from "../amounts.js";
import { el } from "../dom.js";

/** @import { Advance, Move, Scene, Table } from "./view.d.ts" */

/**
 * What it would cost the viewer to stay in, or `null` if they have no bet to decide.
 * @param {Table} table
 */
function priceNow({ hand }) {
  const cards = hand?.cards;
  const player = cards?.players[cards.viewer ?? -1];
  if (!cards || cards.over || player?.status !== "live") return null;
  return Math.max(...cards.players.map(({ bet }) => bet)) - player.bet;
}

/**
 * @param {Table} table
 * @param {Advance["move"]} move
 * @returns {Advance | null}
 */
export function choose(table, move) {
  const [price, { hand }] = [priceNow(table), table];
  return hand && price !== null ? { move, hand: hand.number, street: hand.cards.street, price } : null;
}

/**
 * @param {Advance} advance
 * @param {Table} table
 */
export function stillStands(advance, table) {
  const now = choose(table, advance.move);
  return (
    now?.hand === advance.hand && now.street === advance.street && (now.move === "fold" || now.price === advance.price)
  );
}

/**
 * The move that it comes to on the viewer's turn, or `null` if the turn asks something else.
 * @param {Advance} advance
 * @param {Table} table
 * @returns {Move | null}
 */
export function moveFor({ move, price }, table) {
  const options = table.hand?.cards.options;
  if (!options) return null;
  const cost = move === "fold" ? 0 : price;
  if (options.can.includes("check")) return "check";
  if (options.can.includes("call") && options.call === cost && priceNow(table) === cost) return "call";
  return move === "fold" && options.can.includes("fold") ? "fold" : null;
}

/** @param {Scene} scene */
export function drawAdvance({ table, advance }) {
  const [price, cards] = [priceNow(table), table.hand?.cards];
  const others = cards?.players.filter(({ status }, index) => status === "live" && index !== cards.viewer) ?? [];
  if (price === null || !cards || cards.turn === null || !others.length) return null;
  const option = (/** @type {Advance["move"]} */ move, /** @type {string} */ label) =>
    el(
      "button",
      {
        class: "button small",
        role: "checkbox",
        "aria-checked": `${advance?.move === move}`,
        "data-advance": move,
        // A new price is a new button, so a press that began on the old one does nothing.
        "data-key": move === "call" ? price : move,
      },
      label,
    );
  const allIn = price >= (cards.players[cards.viewer ?? -1]?.stack ?? 0);
  return el(
    "div",
    { class: "advance", role: "group", "aria-label": "Choose in advance", "data-key": "advance" },
    option("fold", price ? "Fold" : "Check or fold"),
    !allIn && option("call", price ? `Call ${chips(table, price)}` : "Check"),
  );
}
