// Beneath the felt: whatever the viewer can do next, or else what the table is waiting for.

import { chips } from "../amounts.js";
import { cited } from "../components.js";
import { el } from "../dom.js";
import { preferences } from "../preferences.js";
import { counted, timeOfDay } from "../words.js";
import { drawAdvance } from "./advance.js";
import { commandButton, note, opener } from "./controls.js";
import { drawMoves } from "./moves.js";
import { featuredAwards, namesakeSeat, ownRequest, ownSeat, seatToAct } from "./reading.js";
import { buyForm } from "./seating.js";
import { drawOffers, drawStanding } from "./tournament.js";

/** @import { Hand, Scene, Seat, Table } from "./view.d.ts" */

/** @param {Scene} scene */
export function drawDock(scene) {
  const standing = scene.tournament && drawStanding(scene.table, scene.tournament);
  if (standing) return standing;
  return scene.table.closed ? [note("This table has closed.")] : [closingNotice(scene.table), ...drawChoices(scene)];
}

/** @param {Table} table */
function closingNotice({ closing, hands }) {
  if (!closing) return null;
  const time = timeOfDay(closing.at_ms ?? 0);
  const left = (closing.after_hand ?? 0) - hands;
  const when = closing.at_ms ? `at ${time}` : left > 0 ? `after ${counted(left, "more hand")}` : "after this hand";
  return el("p", { class: "hint", "data-key": "closing" }, `This table closes ${when}.`);
}

/** @param {NonNullable<Seat["waits"]>} waits */
function waitingForBlinds({ price, posts, clause }) {
  const words =
    price && !posts
      ? "You are dealt in when the big blind reaches you."
      : "You are dealt in once the button is behind you.";
  return [
    note(words, clause),
    price !== "" &&
      (posts
        ? commandButton("Wait for the big blind instead", { do: "post", now: false })
        : commandButton(`Post ${price} to play sooner`, { do: "post", now: true }, "button primary")),
  ];
}

/** @param {Scene} scene */
function drawChoices(scene) {
  const { table, tournament } = scene;
  const seat = ownSeat(table);
  const cards = table.hand?.cards;
  const player = cards?.players[cards.viewer ?? -1];
  if (!seat) return newcomer(table);
  const sitIn = seat.away && commandButton("Sit in", { do: "sit-in" }, "button primary");
  if (cards?.options && player && !seat.away) {
    return [holding(scene), drawMoves({ ...scene, cards, options: cards.options, player })];
  }
  const results = table.hand?.cards.over && drawResults(scene, table.hand);
  if (tournament && seat.away) return [note("You are sitting out, and still pay the blinds."), sitIn];
  if (tournament && table.hold) {
    return [note(table.hold), el("div", { class: "waiting", "data-key": "offers" }, drawOffers(table, tournament))];
  }
  if (tournament && results) return [results, afterwards(table, seat)];
  if (seat.needs_chips)
    return [results || note("You need more chips to be dealt in."), afterwards(table, seat), buyForm(table, seat)];
  if (seat.away) return [note("You are sitting out."), sitIn];
  const others = table.seats.filter((other) => other && !other.away && !other.needs_chips && !other.waits);
  if (seat.waits && others.length > 1) return waitingForBlinds(seat.waits);
  const advance = drawAdvance(scene);
  return [holding(scene), advance, results || null, waiting(table), !advance && afterwards(table, seat)];
}

/** @param {Table} table */
function newcomer(table) {
  const asked = ownRequest(table);
  if (table.you.inherits) return [note("The seat is yours as soon as this hand ends.")];
  if (asked) {
    const words =
      asked.kind === "device"
        ? `Approve this on the device that ${asked.name} is using, or ask the host to.`
        : `You have asked for a seat and ${chips(table, asked.amount)}. Waiting for the host.`;
    const cancel = commandButton("Cancel", { do: "withdraw" });
    const seat = asked.kind === "seat" ? namesakeSeat(table, asked.name) : null;
    if (seat === null) return [note(words), cancel];
    const claim = commandButton("That is me", { do: "ask-for-device", seat }, "button primary");
    return [
      el(
        "div",
        { class: "waiting", "data-key": "namesake" },
        note("Waiting for the host. Somebody of your name is already seated."),
        claim,
        cancel,
      ),
    ];
  }
  const links = el(
    "p",
    { class: "asides", "data-key": "asides" },
    table.you.declined && el("b", {}, "Your request was turned away."),
    table.summary.length > 0 && opener("See the night's results", "ledger", "link"),
    !table.you_host && table.seats.some((seat) => seat && !seat.computer) && opener("Already seated?", "seats", "link"),
  );
  return [
    table.seats.includes(null)
      ? sitForm(table)
      : note("Every seat is taken, so you are watching. The host can see that, and may add one."),
    links,
  ];
}

/**
 * For a player with nothing left to decide in this hand.
 * @param {Table} table
 * @param {Seat} seat
 */
function afterwards(table, seat) {
  const { hand, you } = table;
  const cards = hand?.cards;
  const player = cards?.players[cards.viewer ?? -1];
  const lost = player && !player.won && player.status !== "folded";
  const hidden = cards?.over && player?.cards.some(({ up }) => !up);
  const once = you.straddles_once;
  const straddle = `Straddle ${chips(table, you.straddle_offer)} next hand`;
  const choices = [
    hidden && commandButton("Show my cards", { do: "show", hand: hand?.number }, "button small"),
    cards?.over &&
      el(
        "a",
        { class: "button small", href: `/t/${table.id}/hands/${hand?.number}${lost ? "#why" : ""}`, target: "_blank" },
        lost ? "Why did I lose?" : "Replay",
      ),
    you.straddle_offer > 0 &&
      !seat.straddles &&
      el(
        "button",
        {
          class: "button small",
          role: "checkbox",
          "aria-checked": `${once}`,
          "data-key": "straddle",
          "data-command": JSON.stringify({ do: "straddle", on: !once, once: true }),
        },
        straddle,
      ),
  ];
  return choices.some(Boolean) && el("div", { class: "afterwards", "data-key": "afterwards" }, choices);
}

/** @param {Table} table */
function sitForm(table) {
  const field = (/** @type {string} */ label, /** @type {import("../dom.js").Attributes} */ attributes) =>
    el("label", { class: "field" }, label, el("input", { required: true, ...attributes }));
  return el(
    "form",
    { class: "sit", "data-form": "sit", "data-key": "sit" },
    field("Your name", { name: "name", value: preferences.name, maxlength: 24, autocomplete: "nickname" }),
    field("Play chips", { name: "amount", value: chips(table, table.buy_in.usual), inputmode: "decimal" }),
    el("button", { class: "button primary" }, table.you.must_ask ? "Ask for a seat" : "Sit down"),
  );
}

/** @param {Scene} scene */
function holding({ table }) {
  const cards = table.hand?.cards;
  const names = cards?.players[cards.viewer ?? -1]?.holdings.map(({ name }) => name) ?? [];
  if (!names.length || cards?.over) return null;
  return el(
    "p",
    { class: "holding", "data-key": "holding" },
    "Your hand: ",
    el("b", {}, names.join(" · ")),
    cards?.options && bank(table),
  );
}

/** @param {Table} table */
function bank(table) {
  const seconds = ownSeat(table)?.bank_seconds;
  return table.hand?.on_bank ? " · on your time bank" : Boolean(seconds) && ` · bank ${seconds} s`;
}

/**
 * Each award's line picks out its own five cards when pressed.
 * @param {Scene} scene
 * @param {Hand} hand
 */
function drawResults({ draft }, { cards, results }) {
  const featured = featuredAwards(cards, draft);
  const lines = results.map(({ text, clause }, index) => {
    const pressed = featured.some((award) => award === cards.awards[index]);
    return el("p", {}, el("button", { "data-award": index, "aria-pressed": `${pressed}` }, text), cited("", clause));
  });
  return el("div", { class: "results", "data-key": "results" }, lines);
}

/** @param {Table} table */
function waiting(table) {
  if (table.hand && !table.hand.cards.over) {
    const acting = seatToAct(table);
    return note(acting ? `Waiting for ${acting.name}.` : "Dealing.");
  }
  if (table.paused) {
    const resume = table.you_host && commandButton("Resume", { do: "pause", on: false }, "button primary");
    return el("div", { class: "waiting", "data-key": "paused" }, !table.hand && note("The game is paused."), resume);
  }
  if (table.seats.filter((seat) => seat && !seat.away && !seat.needs_chips).length > 1) {
    // In a mixed game, this is the pause in which to read how the next one goes.
    const next = table.game.next
      ? `${table.game.title}. ${table.game.reminder}`
      : "The next hand is about to be dealt.";
    return !table.hand && note(table.notice ?? next);
  }
  const room = table.seats.includes(null);
  return el(
    "div",
    { class: "waiting", "data-key": "waiting" },
    note("Waiting for another player."),
    room && opener("Invite a friend", "invite", "button primary"),
    room && table.you_host && commandButton("Add a computer", { do: "add-computer" }),
  );
}
