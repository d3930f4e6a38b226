// Each hand's check, in words.

import { card } from "../cards.js";
import { el } from "../dom.js";
import { listed } from "../words.js";

/** @import { Finding, Procedure } from "./proof.d.ts" */

const PARTS = {
  "this browser": "This browser's own randomness went into the shuffle.",
  another:
    "A contribution in your name came from somewhere other than this page. That is as it should be only if you have the table open elsewhere.",
  none: "This browser had no part in the shuffle: the hand began before its contribution arrived.",
  "not dealt in": "You were not dealt in, so you had no part in the shuffle.",
};

/**
 * @param {Finding} finding
 * @returns {"failed" | "unsealed" | "checked" | "partly checked"}
 */
export function verdict({ fault, seal, foreseen, part }) {
  if (fault) return "failed";
  if (!seal) return "unsealed";
  return foreseen && (part === "this browser" || part === "not dealt in") ? "checked" : "partly checked";
}

/** @param {Finding[]} findings newest first */
export function drawFindings(findings) {
  if (!findings.length) return [el("p", { class: "hint" }, "No hand has been dealt since you arrived.")];
  return findings.map((finding) =>
    el(
      "details",
      { "data-key": finding.number, "data-verdict": verdict(finding), open: Boolean(finding.fault) },
      el("summary", {}, `Hand ${finding.number}: `, el("b", {}, verdict(finding))),
      el("div", { class: "stack" }, drawFinding(finding)),
    ),
  );
}

/** @param {Finding} finding */
function drawFinding({ fault, seal, mix, foreseen, part, contributors, faces, reshuffles, procedure }) {
  const sealed = Object.entries({ Seal: seal, Mix: mix }).map(
    ([name, value]) => value && el("p", { class: "hint" }, `${name} `, el("code", {}, value)),
  );
  if (fault) {
    const advice =
      "Stop playing, keep this page open, and give the hand's number and seal to the host or an inspector.";
    return [el("p", { class: "notice refusal" }, fault), el("p", {}, advice), ...sealed];
  }
  if (!procedure) return [el("p", {}, "Only computer players were at the table, so the deck was not sealed.")];
  const lines = [
    foreseen
      ? "The deck is the one whose seal this browser saw before the hand."
      : "This browser did not see the seal before the hand, so cannot tell when the deck was sealed.",
    PARTS[part],
    contributors.length ? `Mixed by ${listed(contributors)}.` : "No player contributed.",
    `Dealt from the button's left. ${inWords(procedure)}`,
    reshuffles > 0 && "The stub ran out, and was reshuffled under a new seal. Players have no part in a reshuffle.",
    faces.length > 0 && "Each card that you saw was sealed in the place that the deal took it from:",
  ];
  const items = lines.map((line) => line && el("li", {}, line));
  const cards = faces.map((face) => card(face));
  return [el("ul", {}, items), el("p", { class: "checked-cards" }, cards), ...sealed];
}

/** @param {Procedure} procedure */
function inWords({ streets }) {
  const sentences = streets.map(({ name, discard, burn, hole, board }) => {
    const steps = [
      burn && "a burn",
      discard === "draw" && "replacements",
      hole.length > 0 && `${hole.map((packet) => packet.length).join(" + ")} each`,
      board > 0 && `${board} to the board`,
    ];
    return `${name.charAt(0).toUpperCase()}${name.slice(1)}: ${steps.filter(Boolean).join(", ")}.`;
  });
  return sentences.join(" ");
}
