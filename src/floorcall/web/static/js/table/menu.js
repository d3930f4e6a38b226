// The More dialog: the table's records, the host's controls, and the viewer's preferences.

import { switchButton } from "../components.js";
import { el } from "../dom.js";
import { preferences } from "../preferences.js";
import { commandButton, commandSwitch, opener } from "./controls.js";
import { drawProposal } from "./prompts.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Scene, Table } from "./view.d.ts" */

/** @type {[import("../preferences.js").Switch, string][]} */
const SWITCHES = [
  ["sound", "Sound on my turn"],
  ["fourColours", "Four-colour cards"],
  ["chatAlerts", "Show new chat over the table"],
  ["shortcuts", "Keyboard shortcuts"],
];
const KEYS =
  "F folds, C checks or calls, R goes to the amount, 1 to 5 pick a size or a card, D discards, " +
  "T opens the chat, and Esc leaves a box.";

/** @param {Scene} scene */
export function drawMenu({ table, tournament }) {
  const withdraw = table.you_host && commandButton("Withdraw", { do: "change-game", signs: [] }, "button small");
  const finished = table.hands - Number(table.hand?.cards.over === false);
  const link = (/** @type {string} */ label, /** @type {string} */ path, /** @type {Attributes} */ attributes) =>
    el("a", { class: "button", href: `/t/${table.id}/${path}`, "data-key": label, ...attributes }, label);
  return [
    table.proposal && drawProposal(table, table.proposal, withdraw),
    el(
      "div",
      { class: "pair", "data-key": "records" },
      opener("Rules of the game", "sign"),
      !tournament && opener("Who is up and down", "ledger"),
      finished > 0 && [
        link("Replay the last hand", `hands/${finished}#why`, { target: "_blank" }),
        link("Past hands", "hands", { target: "_blank" }),
        link("Download my hands", "my-hands.phhs", { download: true }),
        link("As PokerStars text", "my-hands.txt", { download: true }),
      ],
    ),
    table.you_host && !table.closed && hosting(table),
    el(
      "section",
      { "data-key": "preferences" },
      el("h3", {}, "On this device"),
      SWITCHES.map(([name, label]) => switchButton(label, preferences[name], { "data-prefer": name })),
      preferences.shortcuts && el("p", { class: "hint" }, KEYS),
    ),
  ];
}

/** @param {Table} table */
function hosting({ paused, approval, last_hand, standings }) {
  const last = (/** @type {string} */ label, /** @type {number | null} */ hands) =>
    commandButton(label, { do: "last-hands", hands });
  const ending =
    last_hand === null ? [last("Last 3 hands", 3), last("End after this hand", 0)] : [last("Play on after all", null)];
  return el(
    "section",
    { "data-key": "hosting" },
    el("h3", {}, "Hosting"),
    el(
      "div",
      { class: "pair" },
      commandButton(paused ? "Resume" : "Pause", { do: "pause", on: !paused }),
      opener("Change the game", "game"),
      standings.length > 0 && ending,
    ),
    commandSwitch("Approve seats and top-ups", approval, { do: "require-approval" }),
  );
}
