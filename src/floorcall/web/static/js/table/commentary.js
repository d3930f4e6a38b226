// The running commentary. The view holds only the latest hand, so the last few are kept on the page.

import { lines } from "../components.js";
import { el, patch } from "../dom.js";

/** @import { Note, Table } from "./view.d.ts" */

const SECTIONS_KEPT = 60;
const NEAR_THE_END_PX = 48;

/**
 * @param {HTMLElement} log
 * @param {Table} table
 * @param {Note[]} notes those that are new to this page
 */
export function tell(log, { id, hand }, notes) {
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
  const noted = notes.length > 0 && el("section", { class: "notes" }, lines(notes));
  const known = hand && log.querySelector(`[data-hand="${hand.number}"]`);
  // Notes that come during a hand go above it, so that the last line is always the latest play.
  if (noted) log.insertBefore(noted, known && !hand.cards.over ? known : null);
  if (hand) {
    const title = `Hand ${hand.number}`;
    const replay = el("a", { href: `/t/${id}/hands/${hand.number}`, target: "_blank" }, title);
    const section = known ?? log.appendChild(el("section", { "data-hand": hand.number }));
    patch(section, [el("h2", {}, hand.cards.over ? replay : title), ...lines(hand.remarks)]);
  }
  while (log.childElementCount > SECTIONS_KEPT) log.firstElementChild?.remove();
  if (following) log.scrollTop = log.scrollHeight;
}
