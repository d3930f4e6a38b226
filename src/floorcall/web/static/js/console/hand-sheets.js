// The sheets for an ordinary hand: cards, amounts and winners.

import { chips } from "../amounts.js";
import { cited } from "../components.js";
import { el } from "../dom.js";
import { listed } from "../words.js";
import { chooses, entry, group, readChips, report, submits, toggled, who } from "./controls.js";
import { picker } from "./picker.js";

/** @import { Draft, Hand, Sheet, Table } from "./view.d.ts" */
/** @typedef {(table: Table, draft: Draft, hand: Hand) => Sheet} HandSheet */

/** @type {HandSheet} */
export function deal(table, draft, { dealing }) {
  const finish = (/** @type {string[]} */ faces) => ({ do: "deal-cards", token: "", faces });
  return { title: dealing?.what ?? "", body: picker(table, draft, { slots: dealing?.up ?? [], finish }) };
}

/** @type {HandSheet} */
export function board(table, draft, { skipped }) {
  const finish = (/** @type {string[]} */ faces) => ({
    do: "name-cards",
    token: "",
    faces: Object.fromEntries(skipped.map((at, index) => [at, faces[index]])),
  });
  return { title: "Enter the board", body: picker(table, draft, { slots: skipped.map(() => ""), finish }) };
}

/** @type {HandSheet} */
export function show(table, draft, hand) {
  if (hand.skipped.length) return { ...board(table, draft, hand), title: "First, enter the board" };
  const { player = 0 } = draft;
  const unknown = new Map(hand.to_show).get(player) ?? 0;
  const finish = (/** @type {string[]} */ faces) => ({ do: "show-hand", token: "", player, faces });
  const body = unknown
    ? picker(table, draft, { slots: Array(unknown).fill(""), finish })
    : [submits("Show", finish([]))];
  return { title: `${hand.names[player]} shows`, body };
}

/** @type {HandSheet} */
export function raise(table, draft, { turn, names }) {
  const { player = 0, opened = false, least = 0, most = null } = turn ?? {};
  const amount = readChips(table, draft.amount);
  const verb = opened ? "Raise to" : "Bet";
  const range = `${chips(table, least ?? 0)} ${most === null ? "or more" : `to ${chips(table, most)}`}`;
  const command = amount !== null && report("Act", { player, move: "raise", amount });
  return {
    title: `${names[player]} ${opened ? "raises" : "bets"}`,
    body: [entry(`${verb} (${range})`, "amount", { autofocus: true }), submits(verb.split(" ")[0], command)],
  };
}

/** @type {HandSheet} */
export function stack(table, draft, { names }) {
  const { player = 0, kind } = draft;
  const known = table.seats.find((seat) => seat?.player === player)?.stack ?? null;
  const behind = draft.amount ? readChips(table, draft.amount) : known;
  const all_in = kind === "all-in";
  const placeholder = known === null ? "" : chips(table, known);
  const words = all_in ? `All-in${behind === null ? "" : ` for ${chips(table, behind)}`}` : "Correct the stack";
  return {
    title: all_in ? `${names[player]} is all-in` : `Count the stack of ${names[player]}`,
    body: [
      entry("Chips behind, not counting any already bet", "amount", { placeholder, autofocus: known === null }),
      submits(words, behind !== null && { do: "tell-stack", token: "", player, behind, all_in }),
    ],
  };
}

/** @type {HandSheet} */
export function winner(table, { players = [], low = [] }, { cards, names, splits, pots_to_award, high_named }) {
  const open = cards.pots.map((pot, number) => ({ ...pot, number })).filter((_, at) => pots_to_award.includes(at));
  const live = cards.players.flatMap(({ status }, player) => (["live", "all-in"].includes(status) ? [player] : []));
  const contenders = live.filter((player) => open.some((pot) => pot.players.includes(player)));
  const among = (/** @type {"players" | "low"} */ half, /** @type {number[]} */ chosen) =>
    contenders.map((each) => chooses(who(names[each]), { [half]: toggled(chosen, each) }, chosen.includes(each)));
  const lowHands = group("Best low hand, if there is one", among("low", low));
  if (high_named.length) {
    const lows = listed(low.map((player) => names[player] ?? ""));
    return {
      title: `Name the low in side pot ${open[0]?.number}`,
      body: [
        lowHands,
        submits(
          lows ? `Award the low half to ${lows}` : "There is no low",
          report("Awards", { players: high_named, low }),
        ),
      ],
    };
  }
  const won = open.filter((pot) => pot.players.some((player) => players.includes(player)));
  const pots = won.map(({ number }) => (number ? `side pot ${number}` : "the main pot"));
  const total = chips(table, cards.pot);
  const what = won.length && won.length < cards.pots.length ? listed(pots) : `the pot of ${total}`;
  const winners = [...new Set([...players, ...low])];
  const whom = listed(winners.map((player) => names[player] ?? ""));
  const alike = won.every((pot) => winners.every((player) => pot.players.includes(player)));
  const split = alike ? `Split ${what} between ${whom}` : `${whom} split the pots that they share`;
  const label = !players.length ? "Choose who won" : winners.length > 1 ? split : `Award ${what} to ${whom}`;
  return {
    title: "Name the winner",
    body: [
      open.length > 1 &&
        el("p", {}, "Name only the best hand. You are then asked about any side pot that it cannot win."),
      group(splits ? "Best high hand" : "Best hand, or those that tie", among("players", players)),
      splits && lowHands,
      submits(label, players.length > 0 && report("Awards", { players, low })),
    ],
  };
}

/**
 * @param {Table} table
 * @param {Draft} draft
 * @returns {Sheet}
 */
export function pot(table, draft) {
  const { players: seats = [], choice = "" } = draft;
  const winners = table.seats.map((seat, number) => {
    const dealtIn = table.next_hand ? table.next_hand.seats.includes(number) : seat?.player !== null;
    return seat && dealtIn && chooses(who(seat.name), { players: toggled(seats, number) }, seats.includes(number));
  });
  const offered = Object.entries(table.waivers).filter(([name]) => name !== "tie" || seats.length > 1);
  const waivers = offered.map(([name, { text }]) =>
    chooses(text, { choice: name === choice ? "" : name }, name === choice),
  );
  const waiver = offered.find(([name]) => name === choice);
  const [amount, uncalled] = [readChips(table, draft.amount), readChips(table, draft.uncalled || "0")];
  const ready = amount !== null && uncalled !== null && seats.length > 0;
  return {
    title: table.next_hand ? "A whole hand: pot and winner" : "End this hand: pot and winner",
    body: [
      el(
        "div",
        { class: "fields" },
        entry("Pot", "amount", { autofocus: true }),
        table.charges_pots && entry("Uncalled part", "uncalled", { placeholder: "None" }),
      ),
      group("Won by", winners),
      waivers.length > 0 && group("No commission if", waivers, "listed"),
      waiver && el("p", { class: "hint" }, cited("No commission is taken.", waiver[1].clause)),
      submits(
        "Enter",
        ready && { do: "enter-pot", token: "", pot: amount, uncalled, seats, waiver: waiver?.[0] ?? "" },
      ),
    ],
  };
}
