// The controls for the viewer's turn. Every button comes from `options.can`, and each move has a place of its own:
// fold on the left, check or call in the middle, a raise on the right, and well above them whatever costs the whole stack.

import { chips, parseChips } from "../amounts.js";
import { el } from "../dom.js";

/** @import { Cards, Move, Options, Player, Scene } from "./view.d.ts" */
/** @typedef {Scene & {cards: Cards, options: Options, player: Player}} Turn */

/** @param {Turn} turn */
export function drawMoves(turn) {
  const { can } = turn.options;
  const controls = can.includes("discard") ? discards(turn) : can.includes("run") ? runs(turn) : betting(turn);
  // Not disabled once a move is sent: that would drop the focus, which the viewer needs if the move is refused.
  return el("div", { class: "moves", "aria-busy": `${turn.draft.sent}`, "data-key": turn.draft.token }, controls);
}

/**
 * @param {Turn} turn
 * @param {{move: Move, amount?: number, at?: number[]}} play
 * @param {string} label
 * @param {import("../dom.js").Attributes} attributes
 */
function moveButton({ draft }, play, label, attributes) {
  const command = JSON.stringify({ do: "play", token: draft.token, ...play });
  return el("button", { type: "button", "data-command": command, ...attributes }, label);
}

/** @param {Turn} turn */
function discards(turn) {
  const at = [...turn.draft.discards];
  const required = turn.options.min_to ?? 0;
  const label = at.length || required ? `Discard ${at.length || required}` : "Stand pat";
  const attributes = { class: "button primary middle", "aria-keyshortcuts": "D", disabled: at.length < required };
  return [
    el("p", { class: "prompt" }, required ? "Choose one of your cards to throw away." : "Choose the cards to replace."),
    el("div", { class: "actions" }, moveButton(turn, { move: "discard", at }, label, attributes)),
  ];
}

/** @param {Turn} turn */
function runs(turn) {
  const buttons = Array.from({ length: turn.options.max_to ?? 1 }, (_, extra) => {
    const label = ["Once", "Twice"][extra] ?? `${extra + 1} times`;
    const attributes = { class: "button", "aria-keyshortcuts": extra < 5 && extra + 1 };
    return moveButton(turn, { move: "run", amount: extra + 1 }, label, attributes);
  });
  return [
    el("p", { class: "prompt" }, "Run the rest of the board how many times? The lowest answer stands."),
    el("div", { class: "runs" }, buttons),
  ];
}

/** @param {Turn} turn */
function betting(turn) {
  const { table, cards, options, player } = turn;
  const { can, call } = options;
  const level = Math.max(...cards.players.map(({ bet }) => bet));
  const allIn = !can.includes("raise") && (call >= player.stack || call < level - player.bet);
  const price = call ? ` ${chips(table, call)}` : "";
  const staying = allIn ? { class: "button all-in" } : { class: "button middle", "aria-keyshortcuts": "C" };
  /** @type {(move: Move, label: string, attributes?: import("../dom.js").Attributes) => Element | false} */
  const button = (move, label, attributes = staying) =>
    can.includes(move) && moveButton(turn, { move }, label, attributes);
  const shoves = raiseAmount(turn) === player.stack + player.bet;
  const fixed = options.min_to === options.max_to;
  const raising = shoves
    ? { class: "button all-in" }
    : { class: "button primary right", "aria-keyshortcuts": fixed && "R" };
  const folding = { class: "button left", "aria-keyshortcuts": "F" };
  // A fold that gives up a free card is nearly always a slip, so it takes a second press.
  const fold = !can.includes("check")
    ? button("fold", "Fold", folding)
    : turn.draft.warned
      ? button("fold", "Fold anyway", { ...folding, class: "button danger left" })
      : can.includes("fold") && el("button", { ...folding, type: "button", "data-warn": true }, "Fold");
  return el(
    "form",
    { "data-form": "raise" },
    (can.includes("raise") && sizing(turn, level)) ||
      el("p", { class: "prompt" }, allIn ? "To stay in takes all your chips." : "Your turn."),
    el(
      "div",
      { class: "actions" },
      fold,
      button("check", "Check"),
      button("call", `${allIn ? "Call all-in" : "Call"}${price}`),
      button("bring-in", `${allIn ? "Bring in all-in" : "Bring in"}${price}`),
      can.includes("raise") && el("button", raising, raiseLabel(turn, level)),
    ),
  );
}

/**
 * What the raise button would bet now, or `null` if the typed amount cannot be read.
 * @param {Pick<Scene, "table" | "draft">} scene
 */
export function raiseAmount({ table, draft }) {
  if (draft.amount === null) return table.hand?.cards.options?.min_to ?? null;
  return parseChips(draft.amount, table.sign.decimals);
}

/**
 * @param {Turn} turn
 * @param {number} level
 */
function raiseLabel(turn, level) {
  const amount = raiseAmount(turn);
  if (amount === null) return level ? "Raise" : "Bet";
  const verb = amount === turn.player.stack + turn.player.bet ? "All-in" : level ? "Raise to" : "Bet";
  return `${verb} ${chips(turn.table, amount)}`;
}

/**
 * @param {Turn} turn
 * @param {number} level
 */
function sizing(turn, level) {
  const { table, cards, options, player } = turn;
  const [least, most, chip] = [options.min_to ?? 0, options.max_to ?? 0, table.sign.chip ?? 1];
  if (least === most) return null;
  const potAfterCall = cards.pot + level - player.bet;
  const share = (/** @type {number} */ part) => level + Math.floor((part * potAfterCall) / chip) * chip;
  /** @type {[string, number][]} */
  const presets = [
    ["Min", least],
    ["½ pot", share(0.5)],
    ["¾ pot", share(0.75)],
    ["Pot", share(1)],
    [most === player.stack + player.bet ? "All-in" : "Max", most],
  ];
  const buttons = presets.map(([label, amount], index) => {
    const disabled = amount < least || amount > most;
    const attributes = { type: "button", class: "button small", "aria-keyshortcuts": index + 1 };
    return el("button", { ...attributes, "data-preset": amount, disabled }, label);
  });
  // The slider moves in whole chips, and its two ends stand for the least and the most, which need not be whole.
  const ends = { min: Math.floor(least / chip) * chip, max: Math.ceil(most / chip) * chip, step: chip };
  const spoken = chips(table, raiseAmount(turn) ?? least);
  return el(
    "div",
    { class: "sizing" },
    el("div", { class: "presets" }, buttons),
    el("input", {
      type: "range",
      name: "slider",
      ...ends,
      value: ends.min,
      "aria-label": "Size",
      "aria-valuetext": spoken,
    }),
    el("input", {
      name: "amount",
      value: chips(table, least),
      inputmode: "decimal",
      autocomplete: "off",
      enterkeyhint: "go",
      "aria-keyshortcuts": "R",
      "aria-label": `Amount, from ${chips(table, least)} to ${chips(table, most)}`,
    }),
  );
}
