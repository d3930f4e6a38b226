// The table as the dealer sees it: the board, the pots, and a tile for each seat.

import { chips } from "../amounts.js";
import { card } from "../cards.js";
import { cited, dealerButton, unseen } from "../components.js";
import { classes, el } from "../dom.js";

/** @import { Hand, Seat, Table } from "./view.d.ts" */

/** @type {Record<string, string>} */
const STATUSES = { folded: "Folded", mucked: "Mucked", dead: "Dead hand", "all-in": "All-in" };

/** @param {Table} table */
export function drawBaize(table) {
  const winning = winningCards(table.hand);
  const seats = table.seats.map((seat, number) => drawSeat(table, seat, number, winning));
  return [
    el("div", { class: "middle" }, drawBoards(table, winning), table.hand && drawPots(table, table.hand)),
    el("div", { class: "tiles" }, seats),
  ];
}

/** @param {Hand | null} hand */
function winningCards(hand) {
  const { awards = [], players = [] } = hand?.cards ?? {};
  return new Set(
    awards.flatMap(({ player, half, board = 0 }) =>
      (players[player]?.holdings ?? [])
        .filter((holding) => holding.board === board && holding.half === (half ?? holding.half))
        .flatMap((holding) => holding.cards),
    ),
  );
}

/**
 * @param {string | null} face
 * @param {Set<string>} winning
 */
function place(face, winning) {
  const plays = face !== null && winning.has(face);
  const idle = face !== null && winning.size > 0 && !plays;
  return el("span", { class: classes("place", plays && "plays", idle && "idle") }, card(face, plays ? ", plays" : ""));
}

/**
 * @param {Table} table
 * @param {Set<string>} winning
 */
function drawBoards(table, winning) {
  const boards = table.hand?.cards.boards ?? [[]];
  const skipped = { type: "button", class: "place skipped", "aria-label": "Enter the board" };
  const unknown = () => el("button", { ...skipped, "data-open": '{"sheet":"board"}', disabled: !table.may_deal }, "?");
  const rows = boards.map((board) => {
    const vacant = Array.from({ length: table.board_cards - board.length }, () =>
      el("span", { class: "place vacant" }),
    );
    const cards = board.map((face) => (face ? place(face, winning) : unknown()));
    return el("div", { class: "board-row large-cards", role: "group", "aria-label": "Board" }, cards, vacant);
  });
  return (table.board_cards > 0 || boards[0]?.length !== 0) && el("div", { class: "boards" }, rows);
}

/**
 * @param {Table} table
 * @param {Hand} hand
 */
function drawPots(table, { number, names, cards, over, substantial_action }) {
  const pots = cards.pots.map(({ amount, players }, index) => {
    const name = index ? `Side pot ${index}:` : "Main pot:";
    const who = players.map((player) => names[player]).join(", ");
    return el("p", {}, el("b", {}, `${name} ${chips(table, amount)}`), ` ${who}`);
  });
  const commission = `Commission ${chips(table, cards.commission)}${over ? "" : " so far"}`;
  const totals = el(
    "div",
    { class: "pots" },
    el("p", {}, `Hand ${number}${over ? "" : ` · ${cards.street}`}`),
    el("p", { class: "total" }, `Pot ${chips(table, cards.pot)}`),
    cards.commission > 0 && el("p", {}, commission),
  );
  const action = substantial_action && el("p", {}, cited(substantial_action.text, substantial_action.clause));
  return [totals, el("div", { class: "pots details" }, pots.length > 1 && pots, action)];
}

/**
 * @param {Table} table
 * @param {Seat | null} seat
 * @param {number} number
 * @param {Set<string>} winning
 */
function drawSeat(table, seat, number, winning) {
  const { hand, next_hand } = table;
  const common = { type: "button", "data-key": number, disabled: !table.may_deal };
  const opens = JSON.stringify({ sheet: "seat", seat: number });
  const label = el("span", { class: "number" }, unseen("Seat "), `${number + 1}`, unseen(": "));
  if (!seat) return el("button", { ...common, class: "tile empty-seat", "data-open": opens }, label, "Empty");

  const player = hand?.cards.players[seat.player ?? -1];
  const onTurn = seat.player !== null && hand?.turn?.player === seat.player;
  const out = player ? !["live", "all-in"].includes(player.status) : seat.away || hand?.over === false;
  const hasButton = number === (hand ? table.button : next_hand?.button);
  const shown = player?.cards.some(({ face }) => face) ? player.cards : [];
  const status = player?.holdings.map(({ name }) => name).join(", ") || STATUSES[player?.status ?? ""];
  const doing = onTurn ? "To act" : status || (!hand?.over && player?.last_move) || standing(seat);
  const amount = player?.won ? `Wins ${chips(table, player.won)}` : player?.bet ? chips(table, player.bet) : "";
  return el(
    "button",
    { ...common, class: classes("tile", onTurn && "on-turn", out && "out"), "data-open": opens },
    el(
      "span",
      { class: "line" },
      seat.name !== `Seat ${number + 1}` && label,
      el("b", { class: "name" }, seat.name),
      hasButton && dealerButton("has the button"),
      seat.stack !== null && el("span", { class: "behind" }, unseen("Stack "), chips(table, seat.stack)),
    ),
    el(
      "span",
      { class: "line" },
      el("span", { class: "doing" }, doing),
      amount && el("span", { class: classes("wager", Boolean(player?.won) && "won") }, amount),
    ),
    shown.length > 0 &&
      el(
        "span",
        { class: "held" },
        shown.map(({ face }) => place(face, winning)),
      ),
  );
}

/** @param {Seat} seat */
function standing({ away, owes, posts, missed_blinds, declared }) {
  if (missed_blinds && !posts) return away ? "Away, missed blinds" : "Missed blinds";
  if (away) return "Sitting out";
  if (owes) return posts ? `Posts ${owes}` : "Waiting for the blind";
  return declared ? "Declared" : "";
}
