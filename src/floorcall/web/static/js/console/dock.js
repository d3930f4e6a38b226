// The dealer's controls: what to do now, the buttons that do it, and a row of tools that never moves.

import { chips } from "../amounts.js";
import { lines } from "../components.js";
import { classes, el } from "../dom.js";
import { button, opens, report, sends, who } from "./controls.js";
import { jackpotStep } from "./jackpot.js";

/** @import { Child } from "../dom.js" */
/** @import { Hand, NextHand, Table, Turn } from "./view.d.ts" */

const WARNING_SECONDS = 6; // the player is told before only five are left

/**
 * @param {Table} table
 * @param {number | null} secondsLeft on a called clock, or the shot clock
 */
export function drawDock(table, secondsLeft) {
  const { hand, next_hand } = table;
  if (table.closed) return [el("p", { class: "now" }, "This table has closed, and its results are final.")];
  const prompts = next_hand?.prompts ?? hand?.prompts ?? [];
  const now = el(
    "div",
    { class: "now", "aria-live": "polite" },
    hand?.turn && !["discard", "run"].includes(hand.turn.can[0] ?? "") && whoseTurn(table, hand, hand.turn),
    lines(prompts),
  );
  const clock =
    secondsLeft !== null &&
    el("p", { class: classes("clock", secondsLeft <= WARNING_SECONDS && "ending"), role: "timer" }, `${secondsLeft}`);
  const top = el("div", { class: "inline" }, now, clock);
  if (!table.may_deal) return [top, el("p", { class: "hint" }, "You can read this console, but not change it.")];
  const moves = next_hand ? betweenHands(table, next_hand) : hand ? inHand(table, hand) : [];
  return [top, el("div", { class: "moves" }, shotClock(table, secondsLeft), moves), tools(table)];
}

/**
 * @param {Table} table
 * @param {number | null} secondsLeft
 */
function shotClock(table, secondsLeft) {
  const { hand, sign } = table;
  if (table.shot_clock_ms === null || !hand?.turn || hand.clock_runs) return null;
  const { player } = hand.turn;
  const fee = sign.commission?.extra_time ? ` for ${chips(table, sign.commission.extra_time)}` : "";
  const onSale = hand.may_buy_time && (secondsLeft !== 0 || table.options.late_extension);
  return row("clock-row sizes", [
    !!sign.extension && sends(`${sign.extension} seconds more${fee}`, onSale && report("BuysTime", { player })),
    sends("Time is up", secondsLeft === 0 && report("TimesOut", { player, shot_clock: true }), "danger"),
  ]);
}

/**
 * @param {Table} table
 * @param {Hand} hand
 * @param {Turn} turn
 */
function whoseTurn(table, hand, { player, can, call, least, most, opened }) {
  const upTo = most === null ? " or more" : most === least ? "" : ` to ${chips(table, most)}`;
  const amounts = [
    call > 0 && `${chips(table, call)} to ${can.includes("bring-in") ? "bring in" : "call"}`,
    least !== null && `${opened ? "raise" : "bet"} ${chips(table, least)}${upTo}`,
  ];
  return el(
    "p",
    {},
    el("b", {}, `${hand.names[player]} to act`),
    amounts.filter(Boolean).map((words) => ` · ${words}`),
  );
}

/**
 * @param {string} key
 * @param {Child[]} buttons
 */
function row(key, buttons) {
  return el("div", { class: `row ${key}`, "data-key": key }, buttons);
}

/**
 * @param {Table} table
 * @param {NextHand} next
 */
function betweenHands(table, { blocked_by, straddles, usual_straddles, button_may_cut }) {
  if (blocked_by === "players") {
    const seat = table.seats.indexOf(null);
    const fill = table.summary.practice && button("Fill every seat", { "data-fills": "all" });
    return [row("main", seat < 0 ? [] : [fill, opens("Seat a player", { sheet: "seat", seat }, "primary")])];
  }
  if (blocked_by === "held") return [];
  if (blocked_by === "confirm")
    return [row("main", [sends("Confirm the result", { do: "confirm", token: "" }, "primary")])];
  if (blocked_by === "jackpot") return [row("main", [jackpotStep(table)])];
  if (blocked_by === "closing") return [row("main", [opens("Close the table", { sheet: "close" }, "primary")])];
  if (blocked_by === "count-deck") return [row("main", [opens("Count the deck", { sheet: "count" }, "primary")])];
  if (blocked_by) {
    const label = blocked_by === "check-deck" ? "Check a deck" : "Change the deck";
    const because = blocked_by === "change-deck" ? { choice: "unfit" } : {};
    return [row("main", [opens(label, { sheet: "deck", kind: "play", ...because }, "primary")])];
  }
  const tabling = Boolean(table.jackpot?.to_table.length) && opens("Table for the jackpot", { sheet: "jackpot" });
  const posting = table.seats.map(
    (each, seat) =>
      !!each?.owes && !each.posts && !each.away && sends([who(each.name), " posts"], { do: "post", seat, now: true }),
  );
  const start = { do: "start-hand", token: "", straddles: usual_straddles };
  const others = [0, ...straddles].map((amount, count) => {
    const label = count ? `Start, straddled to ${chips(table, amount)}` : "Start with no straddle";
    return count !== usual_straddles && sends(label, { ...start, straddles: count });
  });
  const rest = [...others, tabling, opens("Just the pot and winner", { sheet: "pot" })];
  const crowded = posting.filter(Boolean).length > 1; // as after a game breaks: a phone's row would cut the names short
  return [
    crowded && row("posts sizes", posting),
    row("sizes", crowded ? rest : [...posting, ...rest]),
    row("main", [
      button_may_cut && sends("Player cut: start hand", { ...start, button_cuts: true }, "primary"),
      sends(button_may_cut ? "Dealer cut: start hand" : "Start hand", start, "primary"),
    ]),
  ];
}

/**
 * @param {Table} table
 * @param {Hand} hand
 */
function inHand(table, hand) {
  const { turn, dealing } = hand;
  const named = (/** @type {number} */ player, /** @type {string} */ verb) => [who(hand.names[player]), ` ${verb}`];
  const shows = hand.to_show.map(([player]) => opens(named(player, "shows"), { sheet: "show", player }));
  if (dealing) {
    const skip = { do: "deal-cards", token: "" };
    const picker = (/** @type {string} */ label, style = "") => opens(label, { sheet: "deal" }, style);
    const buttons = dealing.may_skip
      ? [dealing.up.length > 0 && picker("Enter the cards"), sends(dealing.what, skip, "primary")]
      : [picker(dealing.what, "primary")];
    return [row("sizes", shows), row("main", buttons)];
  }
  if (!turn) {
    const mucks = hand.to_show.map(([player]) => sends(named(player, "mucks"), report("Muck", { player })));
    return [
      row("sizes", shows),
      row("mucks sizes", mucks),
      row("main", [opens("Name the winner", { sheet: "winner" }, "primary")]),
    ];
  }
  const { player, can, least, most } = turn;
  const counts = Array.from({ length: (most ?? 0) - (least ?? 0) + 1 }, (_, index) => index + (least ?? 0));
  if (can.includes("run")) {
    const runs = (/** @type {number} */ amount) => report("Act", { player, move: "run", amount });
    return [
      row(
        "main",
        counts.map((count) => sends(count > 1 ? `${count} boards` : "One board", runs(count))),
      ),
    ];
  }
  if (can.includes("discard")) {
    const label = (/** @type {number} */ count) => (least === most ? "Discarded" : count ? `${count}` : "Pat");
    return [
      row(
        "main",
        counts.map((count) => sends(label(count), { do: "draw", token: "", count })),
      ),
    ];
  }
  return betting(table, turn);
}

/**
 * Fold, check or call, and raise keep their places, so that the dealer need not look.
 * @param {Table} table
 * @param {Turn} turn
 */
function betting(table, { player, can, call, least, most, opened, quick }) {
  const act = (/** @type {string} */ move, amount = 0) => report("Act", { player, move, amount });
  const stay = can.find((move) => move === "check" || move === "call" || move === "bring-in");
  const stayWords =
    stay === "check" ? "Check" : `${stay === "bring-in" ? "Bring in" : "Call"} ${call ? chips(table, call) : ""}`;
  const verb = opened ? "Raise" : "Bet";
  const sizes = Object.entries(least === most ? {} : quick).map(([name, amount]) =>
    sends([el("span", { class: "hint" }, name), ` ${chips(table, amount)}`], act("raise", amount)),
  );
  const raises =
    least === null
      ? sends(verb, null)
      : least === most
        ? sends(`${verb} ${opened ? "to " : ""}${chips(table, least)}`, act("raise", least))
        : opens(`${verb}…`, { sheet: "raise" });
  return [
    row("sizes", [...sizes, opens("All-in…", { sheet: "stack", player, kind: "all-in" })]),
    row("main", [
      sends("Fold", can.includes("fold") && act("fold"), "danger"),
      sends(stayWords.trim(), stay !== undefined && act(stay), "primary"),
      raises,
    ]),
  ];
}

/** @param {Table} table */
function tools({ hand }) {
  const undo = { "data-command": '{"do":"undo","token":""}', disabled: !hand?.undo };
  const opener = (/** @type {string} */ sheet, /** @type {unknown} */ able) => ({
    "data-open": JSON.stringify({ sheet }),
    disabled: !able,
  });
  return el(
    "div",
    { class: "tools" },
    button(["Undo", hand?.undo && el("span", { class: "hint" }, ` ${hand.undo}`)], undo, "undo"),
    button("Words and chips", opener("words", hand && !hand.over)),
    button("Something went wrong", opener("wrong", hand?.mishaps.length), "danger"),
    button("Call the floor", opener("floor", true)),
    button("More", opener("more", true)),
  );
}
