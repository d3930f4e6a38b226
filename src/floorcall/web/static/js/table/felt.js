// The felt: seats in a ring with the viewer's at the bottom, and the boards and pots between them.

import { chips } from "../amounts.js";
import { card } from "../cards.js";
import { icon } from "../components.js";
import { classes, el } from "../dom.js";
import { winningHands } from "./reading.js";
import { drawSeat } from "./seat.js";

/** @import { Cards, Scene } from "./view.d.ts" */

// How many of the other seats go down each side, by their number. The rest go along the top.
const EACH_SIDE = [0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 3];

/** @param {Scene} scene */
export function drawFelt(scene) {
  const { seats, your_seat } = scene.table;
  const [bottom, ...others] = seats.map((_, step) => drawSeat(scene, ((your_seat ?? 0) + step) % seats.length));
  const side = EACH_SIDE[others.length] ?? 0;
  return [
    el(
      "div",
      {
        class: "ring",
        "data-side": side,
        "data-hole": scene.table.game.hole_cards,
        "data-board": scene.table.game.board_cards > 0,
      },
      el("div", { class: "centre" }, centre(scene)),
      el("div", { class: "bottom" }, bottom),
      el("div", { class: "left" }, others.slice(0, side)),
      el("div", { class: "top" }, others.slice(side, others.length - side)),
      el("div", { class: "right" }, others.slice(others.length - side)),
    ),
  ];
}

/** @param {Scene} scene */
function centre(scene) {
  const { table } = scene;
  const watching =
    scene.spectators > Number(table.your_seat === null) && el("span", {}, `${scene.spectators} watching`);
  if (!table.hand)
    return [el("p", { class: "game" }, table.game.title), el("p", { class: "street" }, table.game.stakes, watching)];
  const { cards } = table.hand;
  const pots = cards.pots.length > 1 ? cards.pots : [];
  return [
    el("p", { class: "pot" }, icon("chip"), "Pot ", el("b", {}, chips(table, cards.pot))),
    el(
      "div",
      { class: "boards", "data-count": cards.boards.length },
      cards.boards.map((_, number) => board(scene, cards, number)),
    ),
    el(
      "p",
      { class: "side-pots" },
      pots.map((pot, number) => el("span", {}, `${number ? `Side ${number}` : "Main"}: ${chips(table, pot.amount)}`)),
      cards.commission > 0 && el("span", {}, `Commission: ${chips(table, cards.commission)}`),
    ),
    el("p", { class: "street" }, cards.over ? `Hand ${table.hand.number}` : cards.street, watching),
    !cards.over && !pots.length && playing(scene),
  ];
}

/**
 * A narrow screen's bar has no room for the game and its stakes.
 * @param {Scene} scene
 */
function playing({ table: { game }, tournament }) {
  const attributes = { class: "playing", "data-opens": "sign", "aria-haspopup": "dialog" };
  return el("button", attributes, el("u", {}, game.title), !tournament && el("span", {}, ` ${game.stakes}`));
}

/**
 * @param {Scene} scene
 * @param {Cards} cards
 * @param {number} number
 */
function board({ draft, table }, cards, number) {
  const faces = cards.boards[number] ?? [];
  const winners = winningHands(cards, draft);
  const used = winners.flatMap((hand) => (hand.board === number ? hand.cards : []));
  const places = Array.from({ length: Math.max(table.game.board_cards, faces.length) }, (_, place) => {
    const face = faces[place];
    if (face === undefined) return el("span", { class: "place vacant" });
    const plays = face !== null && used.includes(face);
    const look = classes("place", plays ? "plays" : winners.length > 0 && "idle");
    return el("span", { class: look }, card(face, plays ? ", in the winning hand" : ""));
  });
  const name = cards.boards.length > 1 ? `Board ${number + 1}` : "Board";
  return places.length > 0 && el("div", { class: "board large-cards", role: "group", "aria-label": name }, places);
}
