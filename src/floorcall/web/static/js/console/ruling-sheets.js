// The sheets that lead to a ruling: words and chips, mishaps, the clock and the floor.

import { chips } from "../amounts.js";
import { cited } from "../components.js";
import { el } from "../dom.js";
import {
  chooses,
  entry,
  group,
  opens,
  readChips,
  readCount,
  report,
  sends,
  submits,
  toggled,
  who,
} from "./controls.js";
import { picker } from "./picker.js";

/** @import { HandSheet } from "./hand-sheets.js" */
/** @import { Draft, Hand, Possible, Sheet, Table } from "./view.d.ts" */

const FROM_THE_STUB = ["early-card", "extra-cards", "boxed"]; // so their cards cannot have been entered before
const USUAL_DECISIONS = ["The ruling stands", "Done as asked"];
const DENOMINATIONS_IN_CENTS = [5, 10, 25, 50, 100, 200, 500, 1000, 2500, 5000, 10_000, 50_000, 100_000, 500_000];

/** @type {HandSheet} */
export function words(table, draft, hand) {
  const { player = hand.turn?.player, motions = [[]] } = draft;
  const people = hand.cards.players.map(
    ({ status }, each) => status === "live" && chooses(who(hand.names[each]), { player: each }, each === player),
  );
  if (player === undefined) return { title: "Words and chips", body: [group("Who", people)] };

  const amount = readChips(table, draft.amount || "0");
  const says = (/** @type {string} */ word, total = 0) => report("Says", { player, word, amount: total });
  const said = [
    ...["Check", "Call", "Fold"].map((word) => sends(`“${word}”`, says(word.toLowerCase()))),
    ...["Bet", "Raise"].map((word) =>
      sends(
        `“${word}${amount ? ` ${chips(table, amount)}` : ""}”`,
        amount !== null && says(word.toLowerCase(), amount),
      ),
    ),
    opens("“All-in”", { sheet: "stack", player, kind: "all-in" }),
    sends("Tapped", report("Knocks", { player })),
    entry("Total named, if any", "amount"),
  ];
  const outOfTurn = player !== hand.turn?.player && el("p", { class: "notice" }, "This is out of turn.");
  return {
    title: "Words and chips",
    body: [group("Who", people), outOfTurn, group("Said", said), ...pushed(table, player, motions)],
  };
}

/**
 * @param {Table} table
 * @param {number} player
 * @param {number[][]} motions
 */
function pushed(table, player, motions) {
  const { decimals = 0, chip = 1 } = table.sign;
  const values = DENOMINATIONS_IN_CENTS.map((cents) => (cents * 10 ** decimals) / 100);
  const latest = motions.at(-1) ?? [];
  const tray = [...new Set([chip, ...values.filter((value) => value % chip === 0)])].map((value) =>
    chooses(chips(table, value), { motions: [...motions.slice(0, -1), [...latest, value]] }),
  );
  const made = motions.filter((motion) => motion.length);
  const told = motions.map((motion) => motion.map((value) => chips(table, value)).join(" + ") || "…").join(", then ");
  const total = made.flat().reduce((sum, value) => sum + value, 0);
  return [
    group("Or pushed, chip by chip", tray, "tray"),
    made.length > 0 &&
      el(
        "div",
        { class: "inline" },
        el("output", { class: "grow" }, told),
        latest.length > 0 && chooses("Second motion", { motions: [...motions, []] }),
        chooses("Clear", { motions: [[]] }),
      ),
    made.length > 0 &&
      ends(sends(`Pushed ${chips(table, total)}`, report("Pushes", { player, motions: made }), "primary large")),
  ];
}

/** @type {HandSheet} */
export function wrong(table, draft, hand) {
  const chosen = hand.mishaps.find(({ kind }) => kind === draft.kind);
  if (chosen) return mishap(table, draft, hand, chosen);
  const groups = [...new Set(hand.mishaps.map((each) => each.group))].map((name) => {
    const kinds = hand.mishaps.filter((each) => each.group === name);
    const buttons = kinds.map(({ kind, title, discretion }) => {
      const floor = discretion && !table.may_rule && el("span", { class: "hint" }, " Floor");
      return opens([splitTitle(title)[0], floor], { sheet: "wrong", kind });
    });
    return group(name, buttons, "listed");
  });
  return { title: "Something went wrong", body: [el("div", { class: "mishaps" }, groups)] };
}

/**
 * A title may end with what to name, in brackets.
 * @param {string} title
 */
function splitTitle(title) {
  const [what = "", hint = ""] = title.split(/ \(|\)$/);
  return [what, hint && `${hint[0]?.toUpperCase()}${hint.slice(1)}.`];
}

/**
 * @param {Table} table
 * @param {Draft} draft
 * @param {Hand} hand
 * @param {Possible} kind
 * @returns {Sheet}
 */
function mishap(table, draft, hand, kind) {
  const { players = [], faces = [], note = "" } = draft;
  const [title = "", hint] = splitTitle(kind.title);
  const people = kind.among.map((player) => {
    const named = players.includes(player);
    return chooses(
      who(hand.names[player]),
      { players: toggled(named || kind.players[1] > 1 ? players : [], player) },
      named,
    );
  });
  const asked = [hint && el("p", {}, hint), people.length > 0 && group("Who", people)];
  const back = opens("Back", { sheet: "wrong" });
  const fields = { kind: kind.kind, players, cards: faces.map((face) => face || null) };
  if (kind.discretion && !table.may_rule) {
    const call = { do: "call-floor", reason: note, mishap: { type: "Mishap", ...fields } };
    const notice = el("p", { class: "notice" }, "This is for a supervisor to decide.");
    return {
      title,
      body: [notice, ...asked, entry("What happened", "note"), ends(back, submits("Call the floor", call))],
    };
  }

  const choices = Object.entries(kind.choices_by_player[players[0] ?? -1] ?? kind.choices);
  const choice = choices.find(([name]) => name === draft.choice)?.[0];
  const options = choices.map(([name, sentence]) => chooses(sentence, { choice: name }, name === choice));
  const ready = players.length >= kind.players[0] && faces.length >= kind.cards[0] && (choice || !choices.length);
  const most = kind.cards[1];
  const slots = Array(Math.min(most, faces.length + 1)).fill("");
  return {
    title,
    body: [
      ...asked,
      // Before the cards, which fill a phone's screen and would hide it.
      options.length > 0 && group(kind.discretion ? "Decision" : "Choose one", options, "listed"),
      ...(most ? picker(table, draft, { slots, again: !FROM_THE_STUB.includes(kind.kind) }) : []),
      kind.discretion && entry("Reason, for the record", "note"),
      ends(
        back,
        faces.length < most && chooses("Unseen", { faces: [...faces, ""] }),
        submits("Get the ruling", Boolean(ready) && { ...report("Mishap", { ...fields, choice }), why: note }),
      ),
    ],
  };
}

/** @param {(Element | false)[]} buttons */
function ends(...buttons) {
  return el("div", { class: "ends" }, buttons);
}

/** @type {HandSheet} */
export function clock(_table, { amount = "" }, { clock_clause }) {
  const seconds = readCount(amount);
  const command = seconds !== null && { do: "call-clock", token: "", seconds };
  const hint = el("p", {}, cited("The supervisor chooses how long the player has.", clock_clause));
  return {
    title: "Call the clock",
    body: [hint, entry("Seconds", "amount", { autofocus: true }), submits("Start the clock", command)],
  };
}

/**
 * @param {Table} _table
 * @param {Draft} draft
 * @returns {Sheet}
 */
export function floor(_table, { note = "" }) {
  const usual = { ruling: "A player disputes a ruling", clock: "A clock is wanted", deck: "The deck needs changing" };
  const calls = Object.entries(usual).map(([about, words]) =>
    sends(words, { do: "call-floor", about, reason: `${words}.` }),
  );
  return {
    title: "Call the floor",
    body: [
      group("Because", calls, "listed"),
      entry("Or say why, if you have time", "note"),
      submits("Call now", { do: "call-floor", reason: note }),
    ],
  };
}

/**
 * @param {Table} table
 * @param {Draft} draft
 * @returns {Sheet}
 */
export function closeCall({ summary, complaint }, { note = "" }) {
  return {
    title: "Close the call",
    body: [
      el("p", {}, summary.call?.reason),
      complaint && el("p", { class: "notice" }, cited(complaint.text, complaint.clause)),
      el(
        "div",
        { class: "listed" },
        USUAL_DECISIONS.map((words) => sends(words, { do: "close-call", note: `${words}.` })),
      ),
      entry("What was decided", "note"),
      submits("Close the call", note.trim() !== "" && { do: "close-call", note }),
    ],
  };
}
