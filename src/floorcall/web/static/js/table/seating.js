// The Seats dialog: the viewer's chips and standing wishes, and the list of players.

import { chips } from "../amounts.js";
import { icon, unseen } from "../components.js";
import { el } from "../dom.js";
import { commandButton, commandSwitch } from "./controls.js";
import { drawRequest } from "./prompts.js";
import { ownRequest, ownSeat } from "./reading.js";

/** @import { Seat, Table } from "./view.d.ts" */

const CLAIMING =
  "To play your seat on this device, find your name. Then approve it on your other device, or ask the host.";

/**
 * @param {Table} table
 * @param {Element[] | null} offers what a tournament has for sale; null at any other table
 */
export function drawSeating(table, offers) {
  const seat = ownSeat(table);
  const room = table.you_host && table.seats.includes(null);
  return [
    ...table.requests.filter(({ yours }) => !yours).map((request) => drawRequest(table, request)),
    seat && ownControls(table, seat, offers),
    !seat &&
      !offers &&
      !table.you_host &&
      table.seats.some(Boolean) &&
      el("p", { class: "hint", "data-key": "claim" }, CLAIMING),
    el(
      "ul",
      { class: "rows players", "aria-label": "Players" },
      table.seats.map((each, number) => each && row(table, each, number)),
    ),
    table.seats.every((each) => !each) && el("p", { class: "hint" }, "Nobody is seated yet."),
    room && commandButton("Add a computer player", { do: "add-computer" }),
    table.you_host && !room && !table.closed && commandButton("Add a seat", { do: "add-seat" }),
  ];
}

/**
 * @param {Table} table
 * @param {Seat} seat
 */
export function buyForm(table, seat) {
  const asked = ownRequest(table);
  if (asked) {
    const words = el("p", { class: "grow" }, `You have asked the host for ${chips(table, asked.amount)}.`);
    return el("div", { class: "inline", "data-key": "asked" }, words, commandButton("Cancel", { do: "withdraw" }));
  }
  const usual = seat.needs_chips ? table.buy_in.usual - seat.stack : 0;
  const chip = table.sign.chip ?? 1;
  const value = usual ? chips(table, Math.ceil(usual / chip) * chip) : null;
  const attributes = { name: "amount", value, required: true, inputmode: "decimal", autocomplete: "off" };
  return el(
    "form",
    { class: "inline", "data-form": "buy", "data-key": "buy" },
    el("input", { ...attributes, placeholder: "Amount", "aria-label": "Play chips to buy" }),
    el("button", { class: "button primary" }, table.you.must_ask ? "Ask for chips" : "Buy chips"),
  );
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {Element[] | null} offers
 */
function ownControls(table, seat, offers) {
  const sitting = seat.away ? commandButton("Sit in", { do: "sit-in" }) : commandButton("Sit out", { do: "sit-out" });
  const shows = commandSwitch("Show my hand even when beaten", table.you.shows, { do: "always-show" });
  if (offers) return el("div", { class: "stack", "data-key": "own" }, offers, shows, sitting);
  const straddles =
    table.sign.straddles && commandSwitch("Straddle whenever I may", seat.straddles, { do: "straddle" });
  return el(
    "div",
    { class: "stack", "data-key": "own" },
    buyForm(table, seat),
    seat.top_up > 0 && el("p", { class: "hint" }, `${chips(table, seat.top_up)} will be added after this hand.`),
    el("div", { "data-key": "switches" }, straddles, shows),
    table.you.devices > 1 && commandButton("Sign out my other devices", { do: "drop-devices" }),
    el(
      "div",
      { class: "inline", "data-key": "wishes" },
      sitting,
      seat.leaving
        ? el("p", { class: "hint" }, "You leave after this hand.")
        : commandButton("Leave the table", { do: "leave" }, "button danger"),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {number} number
 */
function row(table, seat, number) {
  const own = number === table.your_seat;
  const notes = [own && "you", seat.role, seat.muted && "muted", seat.away && "sitting out", seat.leaving && "leaving"];
  const line = [
    el("span", { class: "hint" }, `${number + 1}`),
    el(
      "span",
      { class: "grow" },
      el("bdi", {}, seat.name),
      " ",
      el("span", { class: "hint" }, notes.filter(Boolean).join(", ")),
    ),
    seat.computer && el("span", { class: "inline hint" }, icon("computer"), unseen("Computer player")),
    el("b", {}, chips(table, seat.stack)),
  ];
  if (table.you_host && !table.closed) {
    const summary = el("summary", {}, line, icon("up"));
    return el(
      "li",
      { "data-key": number },
      el("details", { name: "seat" }, summary, hostControls(table, seat, number)),
    );
  }
  return el("li", { "data-key": number }, line, claimButton(table, seat, number));
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {number} number
 */
function claimButton(table, seat, number) {
  const may = table.your_seat === null && !seat.computer && !ownRequest(table) && table.standings.length > 0;
  return (
    may &&
    commandButton("This is me", { do: "ask-for-device", seat: number }, "button small", `This is me: ${seat.name}`)
  );
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {number} number
 */
function hostControls(table, seat, number) {
  const guest = number !== table.your_seat && seat.role !== "host";
  const person = guest && !seat.computer;
  const amount = { name: "amount", required: true, inputmode: "decimal", autocomplete: "off", placeholder: "Chips" };
  const act = (/** @type {string} */ label, /** @type {object} */ command, look = "") =>
    commandButton(label, { ...command, seat: number }, `button small ${look}`, `${label}: ${seat.name}`);
  return el(
    "div",
    { class: "host-controls" },
    el(
      "form",
      { class: "inline", "data-form": "adjust" },
      el("input", { type: "hidden", name: "seat", value: number }),
      el("input", { ...amount, "aria-label": `Chips for ${seat.name}` }),
      el("button", { class: "button", value: 1 }, "Add"),
      el("button", { class: "button", value: -1 }, "Take off"),
    ),
    el(
      "div",
      { class: "inline" },
      person &&
        table.you.owns_table &&
        act(seat.role ? "End co-host" : "Make co-host", { do: "co-host", on: !seat.role }),
      person && act(seat.muted ? "Unmute" : "Mute", { do: "mute", on: !seat.muted }),
      guest && !seat.leaving && act("Remove", { do: "remove" }, "danger"),
    ),
  );
}
