// How the hand came out: the answer to "Why did I lose?", and the five cards of each hand that could be seen.

import { card } from "../cards.js";
import { lines } from "../components.js";
import { classes, el } from "../dom.js";

/** @import { Contest, Remark, Replay } from "./replay.d.ts" */

/** @param {Replay} replay */
export function verdict({ answers, contests, names, viewer, frames }) {
  const own = answers.find(({ player }) => player === viewer);
  return [
    el("h2", {}, own?.question ?? "The result"),
    own && remarks(own.reasons),
    !contests.length && remarks(frames.at(-1)?.said ?? []),
    ...contests.map((contest) => comparison(contest, names)),
    ...answers
      .filter((answer) => answer !== own)
      .map(({ question, reasons }, index) =>
        el("details", { open: !own && !index }, el("summary", {}, question), remarks(reasons)),
      ),
  ];
}

/** @param {Remark[]} said */
function remarks(said) {
  return el("div", { class: "reasons" }, lines(said));
}

/**
 * @param {Contest} contest
 * @param {string[]} names
 */
function comparison({ title, amount, decider, contenders }, names) {
  const rows = contenders.map(({ player, won, hand, cards, deciding }) =>
    el(
      "li",
      {},
      el(
        "p",
        { class: "grow" },
        el("b", {}, el("bdi", {}, names[player])),
        won && ` wins ${won}`,
        el("span", { class: "hint" }, ` ${hand}`),
      ),
      el(
        "div",
        { class: classes("five large-cards", deciding.length > 0 && "decided") },
        cards.map((face, index) => {
          const decides = deciding.includes(index);
          const attributes = { class: classes("place", decides && "plays"), "data-note": decides && decider };
          return el("span", attributes, card(face, decides ? `, the deciding ${decider}` : ""));
        }),
      ),
    ),
  );
  return el("div", { class: "contest" }, el("h3", {}, `${title}: ${amount}`), el("ul", {}, rows));
}
