// One seat: its cards, its name plate, and a line for what it has just done.

import { chips } from "../amounts.js";
import { card } from "../cards.js";
import { dealerButton, icon, unseen } from "../components.js";
import { classes, el } from "../dom.js";
import { ownRequest, seatToAct, winningHands } from "./reading.js";

/** @import { Cards, Player, Scene, Seat } from "./view.d.ts" */

export const HURRY_SECONDS = 10;

/**
 * @param {Scene} scene
 * @param {number} number
 */
export function drawSeat(scene, number) {
  const { table } = scene;
  const seat = table.seats[number];
  if (!seat) return emptySeat(scene, number);
  const cards = table.hand?.cards;
  const player = cards?.players[seat.in_hand ?? -1];
  const own = number === table.your_seat;
  const acting = seat === seatToAct(table);
  const out = player ? !contends(player) : seat.away || Boolean(cards);
  return el(
    "div",
    {
      class: classes(
        "seat",
        own && "own large-cards",
        acting && "acting",
        out && "out",
        Boolean(player?.won) && "winner",
      ),
      role: "group",
      "aria-label": `Seat ${number + 1}: ${seat.name}${own ? " (you)" : ""}`,
      "data-key": number,
    },
    el("div", { class: "hand" }, cards && player && hand(scene, cards, player, own)),
    el(
      "div",
      { class: "plate" },
      el(
        "span",
        { class: "name" },
        seat.computer && [icon("computer"), unseen("Computer player")],
        el("bdi", {}, seat.name),
      ),
      el("b", { class: "chips" }, player?.status === "all-in" ? "All-in" : chips(table, seat.stack)),
      number === table.button && dealerButton("Button"),
      acting && clock(scene, seat),
    ),
    el("p", { class: "tag" }, tag(scene, seat, player)),
  );
}

/** @param {Player} player */
function contends({ status }) {
  return status === "live" || status === "all-in";
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function emptySeat({ table, tournament, chosenSeat }, number) {
  const label = `Add a computer player to seat ${number + 1}`;
  const command = JSON.stringify({ do: "add-computer", seat: number });
  const hasButton = number === table.button && table.hand?.cards.over === false;
  const chosen = number === chosenSeat;
  const choice = { "aria-label": `Choose seat ${number + 1}`, "aria-pressed": `${chosen}`, "data-seat": number };
  const plate =
    table.your_seat === null && !tournament && !table.closed && !ownRequest(table)
      ? el("button", { class: "plate", ...choice }, chosen ? "Your seat" : "Sit here")
      : table.you_host
        ? el("button", { class: "plate", "aria-label": label, "data-command": command }, "+ Computer")
        : el("div", { class: "plate" }, "Open seat", hasButton && dealerButton("Dead button"));
  return el(
    "div",
    { class: "seat empty", "data-key": `empty ${number}` },
    el("div", { class: "hand" }),
    plate,
    el("p", { class: "tag" }),
  );
}

/**
 * @param {Scene} scene
 * @param {Cards} cards
 * @param {Player} player
 * @param {boolean} own
 */
function hand({ table, draft }, cards, player, own) {
  const winners = winningHands(cards, draft);
  const used = winners.flatMap((hand) => (hand.player === player ? hand.cards : []));
  const dimmed = used.length > 0 || (winners.length > 0 && !player.won);
  const choosing = own && cards.options?.can.includes("discard");
  const someUp = player.cards.some(({ up }) => up);
  return player.cards.map(({ at, face, up }, index) => {
    const plays = face !== null && used.includes(face);
    const down = someUp && !up;
    const look = classes("place", !face && "hidden", down && "down", plays ? "plays" : dimmed && "idle");
    const attributes = { class: look, "data-key": `${table.hand?.number} ${at}` };
    const picture = card(face, plays ? ", in the winning hand" : down && face ? ", face down" : "");
    if (!choosing) return el("span", attributes, picture);
    return el(
      "button",
      {
        ...attributes,
        "data-discard": at,
        "aria-keyshortcuts": index + 1,
        "aria-pressed": `${draft.discards.has(at)}`,
      },
      picture,
    );
  });
}

/**
 * @param {Scene} scene
 * @param {Seat} seat
 */
function clock({ table, secondsLeft }, seat) {
  if (secondsLeft === null || seat.computer || seat.away || seat.leaving) return unseen("To act");
  const drawn = table.hand?.on_bank ?? 0;
  const [left, whole] = drawn
    ? [secondsLeft + seat.bank_seconds, drawn + seat.bank_seconds]
    : [secondsLeft, table.turn_seconds];
  const look = classes("clock", (drawn > 0 || left <= HURRY_SECONDS) && "hurry");
  const style = `--left: ${Math.min(1, left / whole)}`;
  const label = `To act, ${left} seconds left${drawn ? " in the time bank" : ""}`;
  const attributes = { class: look, style, role: "timer", "aria-label": label };
  return el("span", { ...attributes, "data-key": table.hand?.token }, el("span", {}, `${left}`));
}

/**
 * @param {Scene} scene
 * @param {Seat} seat
 * @param {Player | undefined} player
 */
function tag({ table }, seat, player) {
  const words = (/** @type {string | null | undefined} */ text) => text && el("span", { class: "words" }, text);
  if (player?.won) return el("b", { class: "won" }, unseen("Wins "), `+${chips(table, player.won)}`);
  if (player?.bet) {
    return el(
      "span",
      { class: "bet", "data-key": player.bet },
      icon("chip"),
      el("b", {}, chips(table, player.bet)),
      words(player.last_move),
    );
  }
  const tabled = player?.cards.length && player.cards.every(({ up }) => up) && table.hand?.cards.boards.length === 1;
  // "Two pair" alone: there is no room for which, and the cards are just above.
  if (tabled && player.holdings.length === 1) return words(player.holdings[0]?.name.split(",")[0]);
  if (seat.leaving) return words("leaving");
  if (seat.away) return words("sitting out");
  if (seat.needs_chips) return words("needs chips");
  if (!player) return words(table.hand && (seat.waits ? "waiting" : "next hand"));
  return words(contends(player) ? player.last_move : player.status);
}
