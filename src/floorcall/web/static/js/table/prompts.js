// Above the felt: a strip that says how the night stands, and cards for whatever waits on the viewer's answer.

import { chips } from "../amounts.js";
import { cited } from "../components.js";
import { el } from "../dom.js";
import { counted, timeOfDay } from "../words.js";
import { commandButton, opener } from "./controls.js";
import { namesakeSeat, ownSeat } from "./reading.js";

/** @import { Proposal, Request, Table } from "./view.d.ts" */

/**
 * @param {Table} table
 * @param {number} spectators
 */
export function drawStrip(table, spectators) {
  const { game, proposal, last_hand, hands } = table;
  // A latecomer to a full table has no way to ask, so the host is told.
  const standing = table.seats.includes(null) ? 0 : spectators - Number(table.your_seat === null);
  const left = last_hand === null ? null : last_hand - hands;
  const lap = game.hands_left ? `${counted(game.hands_left, "more hand")}, then ${game.next}` : `${game.next} is next`;
  return [
    table.paused && el("b", {}, "Paused"),
    left !== null && el("b", {}, left > 0 ? `${counted(left, "more hand")} tonight` : "Last hand"),
    proposal && opener("A change of game is coming", "menu", "link"),
    game.next && !proposal && left === null && table.seats.some(Boolean) && el("span", {}, lap),
    table.you_host &&
      standing > 0 &&
      !table.closed &&
      !proposal &&
      !game.next &&
      left === null &&
      commandButton(`Add a seat (${standing} watching)`, { do: "add-seat" }, "link"),
  ];
}

/**
 * One request at a time, so that the table stays in view. The Seats dialog lists them all.
 * @param {Table} table
 * @param {number} deferred the proposal that the viewer has put aside
 */
export function drawPrompts(table, deferred) {
  const [first, ...rest] = table.requests.filter(({ yours }) => !yours);
  const { proposal } = table;
  const asks = proposal && !proposal.you_agree && ownSeat(table) && proposal.number !== deferred;
  if (first) return [drawRequest(table, first, rest.length)];
  return [
    asks &&
      drawProposal(table, proposal, el("button", { class: "button small", "data-defer": proposal.number }, "Not now")),
  ];
}

/**
 * @param {Table} table
 * @param {Request} request
 */
export function drawRequest(table, { number, kind, name, amount, for_your_seat }, others = 0) {
  const who = el("b", {}, el("bdi", {}, name));
  const seated = namesakeSeat(table, name) !== null;
  const words = {
    seat: [who, ` asks for a seat and ${chips(table, amount)}.`, seated && " Somebody of that name is already seated."],
    chips: [who, ` asks for ${chips(table, amount)} more.`],
    device: for_your_seat
      ? ["Another device asks to play your seat and see your cards. Is it yours?"]
      : ["Another device asks to take over ", who, "'s seat."],
  }[kind];
  const answer = (/** @type {string} */ label, /** @type {boolean} */ approve, /** @type {string} */ look) =>
    commandButton(label, { do: "answer", request: number, approve }, `button small ${look}`, `${label} ${name}`);
  return el(
    "div",
    { class: "notice ask", "data-key": `request ${number}` },
    el("p", {}, words, others > 0 && el("span", { class: "hint" }, ` (+${others})`)),
    el("div", { class: "inline" }, answer("Turn away", false, ""), answer("Approve", true, "primary")),
  );
}

/**
 * @param {Table} table
 * @param {Proposal} proposal
 * @param {import("../dom.js").Child} alternative to agreeing
 */
export function drawProposal(
  table,
  { number, words, hands_left, from_ms, clause, yet_to_agree, you_agree },
  alternative,
) {
  const when =
    hands_left === null
      ? "It needs everybody's agreement."
      : hands_left && yet_to_agree.length
        ? `It starts after ${counted(hands_left, "more hand")}, or sooner if all agree.`
        : "It starts between hands.";
  const terms = [
    when,
    from_ms > 0 && `Not before ${timeOfDay(from_ms)}.`,
    you_agree && yet_to_agree.length > 0 && `Yet to agree: ${yet_to_agree.join(", ")}.`,
  ];
  return el(
    "div",
    { class: "notice ask", "data-key": `proposal ${number}` },
    el(
      "p",
      {},
      el("b", {}, "Proposed: "),
      `${words}. `,
      el("span", { class: "hint" }, cited(terms.filter(Boolean).join(" "), clause)),
    ),
    el(
      "div",
      { class: "inline" },
      alternative,
      !you_agree && ownSeat(table) && commandButton("Agree", { do: "agree", notice: number }, "button small primary"),
    ),
  );
}
