// The sheets that concern one seat: who is in it, their chips, and what they owe.

import { chips } from "../amounts.js";
import { el } from "../dom.js";
import { counted } from "../words.js";
import { confirms, entry, group, opens, readChips, readCount, sends, submits } from "./controls.js";

/** @import { TableSheet } from "./table-sheets.js" */
/** @import { Draft, Table } from "./view.d.ts" */

/** @type {TableSheet} */
export function seat(table, draft) {
  const { seat = 0, amount = "" } = draft;
  const occupant = table.seats[seat];
  const stack = readChips(table, amount);
  if (table.event) return entrant(table, seat, stack);
  if (!occupant) return { title: `Seat ${seat + 1}`, body: vacant(table, draft) };
  const { player, away, owes, posts } = occupant;
  const inHand = player !== null && table.hand?.over === false;
  const placeholder = occupant.stack === null ? "Not counted" : chips(table, occupant.stack);
  const actions = [
    owes && sends(posts ? "Wait for the big blind" : `Post ${owes}`, { do: "post", seat, now: !posts }, "primary"),
    sends(away ? "Deal in again" : "Sit out", { do: "sit-out", seat, away: !away }),
    sends("Give the next button", { do: "place-button", seat }),
    !inHand && table.seats.includes(null) && opens("Change seats", { sheet: "move", seat }),
    table.options.checks && opens(`Commission checks: ${occupant.checks}`, { sheet: "checks", seat }),
    !inHand && table.options.chips_removed !== "never" && opens("Take chips off", { sheet: "remove", seat }),
    inHand && opens("Count the stack", { sheet: "stack", player }),
    inHand && table.may_rule && opens("Bought in outside the range", { sheet: "stake", player, seat }),
    !inHand && occupant.stack !== null && sends("Stop counting the stack", { do: "set-stack", seat, stack: null }),
    sends(`Leave the table${occupant.stack === null ? ", uncounted" : ""}`, { do: "unseat", seat }, "danger"),
  ];
  const typed = stack === null ? "…" : chips(table, stack);
  const counting = [
    entry("Chips", "amount", { placeholder }),
    // All three show before anything is typed, or a top-up looks as if it were made by setting the stack.
    el("div", { class: "listed" }, [
      sends(`Top up by ${typed}`, stack !== null && { do: "buy", seat, amount: stack }),
      sends(`Cash out ${typed} and leave`, stack !== null && { do: "unseat", seat, cash_out: stack }, "danger"),
    ]),
    submits("Set the stack", stack !== null && { do: "set-stack", seat, stack }),
  ];
  return {
    title: `Seat ${seat + 1}: ${occupant.name}`,
    body: [el("div", { class: "listed" }, actions), !inHand && counting],
  };
}

/**
 * @param {Table} table
 * @param {Draft} draft
 */
function vacant(table, draft) {
  const { seat = 0, name = "", amount = "", checked = false } = draft;
  const { may_seat, age_to_check } = table.options;
  if (!may_seat) return askForSeat(`A player would like seat ${seat + 1}.`);
  const stack = readChips(table, amount);
  const ready = (stack !== null || !amount.trim()) && (checked || !age_to_check);
  return [
    entry("Name", "name", { autofocus: true, placeholder: `Seat ${seat + 1}` }),
    entry("Buy-in, if you are keeping count", "amount"),
    age_to_check > 0 && confirms(`Age checked: ${age_to_check} or over`, "checked", draft),
    submits("Seat the player", ready && { do: "seat", seat, name, stack, age_checked: checked }),
  ];
}

/** @param {string} reason */
function askForSeat(reason) {
  return [
    el("p", {}, "Under these rules a supervisor gives the seats."),
    submits("Call the floor", { do: "call-floor", reason, about: "seat" }),
  ];
}

/**
 * A seat at a tournament's table.
 * @param {Table} table
 * @param {number} seat
 * @param {number | null} stack as typed
 */
function entrant(table, seat, stack) {
  const occupant = table.seats[seat];
  const button = sends("Give the next button", { do: "place-button", seat });
  if (!occupant) return { title: `Seat ${seat + 1}`, body: [el("p", {}, "The tournament seats the players."), button] };
  const { player, away } = occupant;
  const inHand = player !== null && table.hand?.over === false;
  const actions = [
    sends(away ? "Back at the table" : "Away from the table", { do: "sit-out", seat, away: !away }),
    button,
    inHand && opens("Count the stack", { sheet: "stack", player }),
    !inHand && occupant.on_sale.includes("rebuy") && sends("Rebuy", { do: "buy-back", seat, what: "rebuy" }),
    !inHand && occupant.on_sale.includes("add-on") && sends("Add-on", { do: "buy-back", seat, what: "add-on" }),
    !inHand && !occupant.stack && sends("Out of the tournament", { do: "unseat", seat }, "danger"),
  ];
  const counting = [
    entry("Chips", "amount", { placeholder: occupant.stack === null ? "Not counted" : chips(table, occupant.stack) }),
    submits("Set the stack", stack !== null && { do: "set-stack", seat, stack }),
  ];
  return {
    title: `Seat ${seat + 1}: ${occupant.name}`,
    body: [el("div", { class: "listed" }, actions), !inHand && counting],
  };
}

/** @type {TableSheet} */
export function tally(table, { seat = 0, amount }) {
  const stack = readChips(table, amount);
  return {
    title: `Count the stack of ${table.seats[seat]?.name}`,
    body: [
      entry("Chips", "amount", { autofocus: true }),
      submits("Set the stack", stack !== null && { do: "set-stack", seat, stack }),
    ],
  };
}

/** @type {TableSheet} */
export function move({ seats, options }, { seat = 0 }) {
  const title = `${seats[seat]?.name} changes seats`;
  if (!options.may_seat) return { title, body: askForSeat(`${seats[seat]?.name} would like to change seats.`) };
  const free = seats.map((occupant, to) => !occupant && sends(`Seat ${to + 1}`, { do: "move-seat", seat, to }));
  return { title, body: [group("To", free)] };
}

/** @type {TableSheet} */
export function checks(table, { seat = 0, amount = "" }) {
  const { name, checks: held = 0 } = table.seats[seat] ?? {};
  const fee = table.sign.commission?.per_hand ?? 0;
  const count = readCount(amount) ?? 0;
  return {
    title: `${name} holds ${counted(held, "check")}`,
    body: [
      el("p", {}, `Each is worth ${chips(table, fee)}, and pays for one hand at this table.`),
      entry("Checks to sell", "amount", { autofocus: true }),
      submits(`Sell for ${chips(table, count * fee)}`, count > 0 && { do: "sell-checks", seat, count }),
      held > 0 && sends(`Buy back ${held} for ${chips(table, held * fee)}`, { do: "sell-checks", seat, count: -held }),
    ],
  };
}

/** @type {TableSheet} */
export function remove(table, { seat = 0, amount: typed, note: why = "" }) {
  const amount = readChips(table, typed);
  const command = (/** @type {boolean} */ purchase) => !!amount && { do: "remove-chips", seat, amount, purchase, why };
  return {
    title: `Take chips from the stack of ${table.seats[seat]?.name}`,
    body: [
      entry("Chips", "amount", { autofocus: true }),
      entry("What for", "note"),
      submits("Pay the house for a purchase", command(true)),
      table.options.chips_removed === "with-approval" && sends("Keep them, with a manager's approval", command(false)),
    ],
  };
}

/** @type {TableSheet} */
export function stake(table, { seat = 0, player, amount }) {
  const stake = readChips(table, amount);
  return {
    title: `${table.seats[seat]?.name} bought in outside the range`,
    body: [
      entry("Chips as this hand began", "amount", { autofocus: true }),
      submits("Put it right", stake !== null && { do: "check-stake", token: "", player, stake }),
    ],
  };
}
