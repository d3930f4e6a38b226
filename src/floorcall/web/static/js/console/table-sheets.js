// The sheets that concern the table rather than a hand or a seat: decks, a freeze-out and closing.

import { cited } from "../components.js";
import { el } from "../dom.js";
import { chooses, confirms, entry, group, opens, readCount, report, sends, submits, timeIn, who } from "./controls.js";
import { picker } from "./picker.js";

/** @import { Draft, Sheet, Table } from "./view.d.ts" */
/** @typedef {(table: Table, draft: Draft) => Sheet} TableSheet */

const COLOURS = ["red", "blue", "green", "black", "brown", "purple"];
/** @type {Record<string, string>} */
const DECK_TITLES = { play: "Bring in a deck", secure: "Check a deck for later", shuffler: "Add a second deck" };

/** @type {TableSheet} */
export function more(table) {
  const { hand, deck, summary, options } = table;
  const { in_play, in_shuffler } = deck.decks;
  const playing = hand?.over === false;
  const player = hand?.turn?.player;
  const clock = hand?.clock_seconds
    ? sends(`Call the clock: ${hand.clock_seconds} seconds`, { do: "call-clock", token: "" })
    : table.may_rule
      ? opens("Call the clock", { sheet: "clock" })
      : sends("Ask the floor for a clock", { do: "call-floor", about: "clock", reason: "A clock is wanted." });
  const ofHand = [
    player !== undefined && (hand?.clock_runs ? sends("Stop the clock", { do: "stop-clock", token: "" }) : clock),
    player !== undefined &&
      hand?.may_buy_time &&
      !table.sign.shot_clock && // whose time is sold from the main controls, if the sign offers any
      sends(`${hand?.names[player]} buys time`, report("BuysTime", { player })),
    opens("End it with just the pot and winner", { sheet: "pot" }),
  ];
  const asked = { do: "call-floor", reason: "A player asks for a rabbit hunt.", about: "rabbit-hunt" };
  const hunt = table.may_rule
    ? opens("Allow a rabbit hunt", { sheet: "rabbit-hunt" })
    : sends("Ask the floor for a rabbit hunt", asked);
  const ofDeck = [
    in_play && opens("Count the deck", { sheet: "count" }),
    !playing && opens(in_play ? "Change the deck" : "Check a deck", { sheet: "deck", kind: "play" }),
    opens(DECK_TITLES.secure, { sheet: "deck", kind: "secure" }),
    !playing &&
      in_play &&
      deck.two_decks &&
      !in_shuffler &&
      opens(DECK_TITLES.shuffler, { sheet: "deck", kind: "shuffler" }),
    in_shuffler && sends(`Take the ${in_shuffler.colour} deck from the shuffler`, { do: "stop-shuffler" }),
  ];
  const ofEvent = [el("a", { class: "button", href: `/tournaments/${table.event}` }, "The tournament")];
  const ofTable = [
    !summary.practice &&
      el("a", { class: "button", href: `/staff/lists/tables/${summary.id}` }, "Seats, transfers and the list"),
    table.may_rule &&
      el("a", { class: "button", href: `/staff/live/${summary.id}/new-sign` }, "Change the game or stakes"),
    !playing && options.freeze_out && opens("Play a freeze-out", { sheet: "freeze-out" }),
    table.may_rule && !table.closing.announced && opens("Give notice of closing", { sheet: "closing" }),
    !playing && opens("Close the table", { sheet: "close" }, "danger"),
  ];
  return {
    title: "More",
    body: [
      playing && group("This hand", ofHand, "listed"),
      !!hand?.cards_to_hunt && group("This hand", [hunt], "listed"),
      group(in_play ? `The deck (${in_play.colour})` : "The deck", ofDeck, "listed"),
      ofTable.some(Boolean) && group("The table", table.event ? ofEvent : ofTable, "listed"),
    ],
  };
}

/** @type {TableSheet} */
export function rabbitHunt(table, draft) {
  const { faces = [] } = draft;
  const slots = Array(table.hand?.cards_to_hunt ?? 0).fill("");
  const finish = (/** @type {string[]} */ chosen) => ({ do: "hunt-rabbit", token: "", faces: chosen });
  return {
    title: "Rabbit hunt",
    body: [
      ...picker(table, draft, { slots, finish }),
      slots.length > 1 && submits("No more were turned up", faces.length > 0 && finish(faces)),
    ],
  };
}

/** @type {TableSheet} */
export function deck({ deck, may_rule }, draft) {
  const { kind: to = "play", colour, choice: reason, checked = false, counted = false } = draft;
  const spare = to === "secure" ? [] : (deck.decks.secured ?? []).filter(({ cards }) => cards === deck.faces.length);
  const isSpare = (/** @type {string | undefined} */ name) => spare.some((each) => each.colour === name);
  const colours = COLOURS.map((name) =>
    chooses([name, isSpare(name) && el("span", { class: "hint" }, " secured")], { colour: name }, name === colour),
  );
  const changing = to === "play" && deck.needs_reason;
  const reasons = Object.entries(deck.reasons).map(([name, { words }]) =>
    chooses(words, { choice: name }, name === reason),
  );
  const given = deck.reasons[reason ?? ""];
  const ready = Boolean(colour && (checked || isSpare(colour)) && (given || !changing));
  const main =
    given?.needs_floor && !may_rule
      ? [
          el("p", { class: "notice" }, cited("That change is for a supervisor.", given.clause)),
          submits("Call the floor", {
            do: "call-floor",
            about: "deck",
            reason: `A change of deck: ${given.words.toLowerCase()}.`,
          }),
        ]
      : submits(
          to === "secure" ? "Secure it" : "Use this deck",
          ready && { do: "bring-deck", colour, to, checked, reason, old_counted: counted },
        );
  return {
    title: DECK_TITLES[to] ?? "",
    body: [
      changing && group("Because", reasons, "listed"),
      group("Colour of its backs", colours, "choices colours"),
      changing && deck.old_counted && confirms("The old deck is complete", "counted", draft),
      el("p", {}, cited("A deck is checked before it is used.", deck.check_clause)),
      !isSpare(colour) && confirms(`All ${deck.faces.length} cards are there`, "checked", draft),
      main,
    ],
  };
}

/** @type {TableSheet} */
export function count({ deck }, { amount = "", note = "" }) {
  const expected = deck.decks.in_play?.cards;
  const cards = amount ? (/^\d{1,3}$/.test(amount) ? Number(amount) : undefined) : expected;
  const fault = "The deck goes out of use, and a hand in play may be void.";
  return {
    title: "Count the deck",
    body: [
      el("p", {}, cited("Count every card, those in play too.", deck.count_clause)),
      entry("Cards counted", "amount", { placeholder: expected }),
      entry("Who asked, if anyone", "note"),
      cards !== undefined && cards !== expected && el("p", { class: "notice refusal" }, fault),
      submits(`There are ${cards ?? "…"}`, cards !== undefined && { do: "count-deck", cards, why: note }),
    ],
  };
}

/** @type {TableSheet} */
export function close({ deck, closing, may_rule, seats, summary }, draft) {
  const mustCheck = deck.checked_at_close && deck.decks.in_play !== undefined;
  const { checked = false, agreed = false } = draft;
  const uncounted = seats.flatMap((each, seat) =>
    each?.stack === null && !summary.practice ? [opens(who(each.name), { sheet: "tally", seat, back: "close" })] : [],
  );
  const ready = (checked || !mustCheck) && (agreed || !closing.needs_notice);
  return {
    title: "Close the table",
    body: [
      el("p", {}, "The last hand becomes final, anybody still seated is cashed out, and the table cannot reopen."),
      uncounted.length > 0 && [
        el(
          "p",
          { class: "notice" },
          "A stack that nobody counts makes no cash-out, and ends as a variance in the books.",
        ),
        group("Count first", uncounted, "listed"),
      ],
      closing.needs_notice && [
        el("p", { class: "notice" }, cited("The players are owed notice, unless they agree to stop.", closing.clause)),
        may_rule && !closing.announced && opens("Give notice instead", { sheet: "closing" }),
        confirms("Every player agrees to stop now", "agreed", draft),
      ],
      mustCheck && confirms("I have checked the deck, card by card", "checked", draft),
      submits("Close the table", ready && { do: "close", deck_checked: checked, agreed }),
    ],
  };
}

/** @type {TableSheet} */
export function closing({ closing: { least_minutes, last_hands, clause } }, { amount = "" }) {
  const minutes = amount ? readCount(amount) : least_minutes;
  const owed = least_minutes ? `The players are owed ${least_minutes} minutes.` : "Tell the players beforehand.";
  return {
    title: "Give notice of closing",
    body: [
      el("p", {}, cited(owed, clause)),
      entry("Minutes from now", "amount", { placeholder: least_minutes }),
      submits(`Close at ${timeIn(60_000 * (minutes ?? 0))}`, minutes !== null && { do: "announce-closing", minutes }),
      last_hands > 0 && sends(`Call the last ${last_hands} hands`, { do: "announce-closing", minutes: null }),
    ],
  };
}

/** @type {TableSheet} */
export function freezeOut(_table, draft) {
  const terms =
    "Everybody starts with the same stack. Nobody joins or adds chips, the blinds rise as each player goes out, " +
    "and play goes on until one is left.";
  return {
    title: "Play a freeze-out",
    body: [
      el("p", {}, terms),
      confirms("Every player has heard this, and agrees", "agreed", draft),
      submits("Begin", Boolean(draft.agreed) && { do: "freeze-out", agreed: true }),
    ],
  };
}
