// What a view holds that the one before did not, and how the viewer comes to hear of it.

import { fetchFragment, parsed } from "../fetching.js";
import { preferences } from "../preferences.js";
import { showChat } from "./chat.js";
import { tell } from "./commentary.js";
import { ownRequest } from "./reading.js";
import { sound } from "./senses.js";

/** @import { Toasts } from "./toasts.js" */
/** @import { ChatLine, Table } from "./view.d.ts" */

const NOTES_AT_ONCE = 2;
const LONGEST_ALERT = 90; // characters of a chat message

/** Of one table. Whatever is there on arrival is history, and is shown without a stir. */
export class News {
  /** @type {Table | undefined} */
  #before;
  /** @type {number | undefined} */
  #lastMessage;
  #part;
  #toasts;

  /**
   * @param {(name: string) => HTMLElement} part
   * @param {Toasts} toasts
   */
  constructor(part, toasts) {
    this.#part = part;
    this.#toasts = toasts;
    part("log").replaceChildren();
  }

  /** @param {Table} table */
  ofTable(table) {
    const before = this.#before;
    this.#before = table;
    const notes = table.notes.filter(({ number }) => number > (before?.notes.at(-1)?.number ?? 0));
    tell(this.#part("log"), table, notes);
    if (JSON.stringify(table.sign) !== JSON.stringify(before?.sign)) this.#nameGame(table, Boolean(before));
    if (!before) return;

    const latest = notes.slice(-NOTES_AT_ONCE).map(({ text }) => text);
    if (latest.length) this.#toasts.tell({ text: latest.join(" "), logged: true });
    if (table.you.declined && !before.you.declined) this.#toasts.tell({ text: "Your request was turned away." });
    if (lastToAnswer(table) > lastToAnswer(before)) sound("knock");
    if (table.summary.length && !before.summary.length) openOnly("ledger");
    if (ownRequest(table)?.kind === "device" && !ownRequest(before)) openOnly(null);
  }

  /** @param {ChatLine[]} lines */
  ofChat(lines) {
    const [list, latest, heard] = [this.#part("chat"), lines.at(-1), this.#lastMessage];
    showChat(list, lines);
    this.#lastMessage = Math.max(heard ?? 0, latest?.number ?? 0);
    if (!latest || latest.yours || heard === undefined || latest.number <= heard || list.offsetParent) return;
    chatButton()?.setAttribute("data-unread", "");
    const text = latest.text.length > LONGEST_ALERT ? `${latest.text.slice(0, LONGEST_ALERT)}…` : latest.text;
    if (preferences.chatAlerts) this.#toasts.tell({ text: `${latest.name}: “${text}”` });
  }

  /**
   * @param {Table} table
   * @param {boolean} changed since the page printed the sign
   */
  async #nameGame({ id, name, game }, changed) {
    this.#part("reminder").textContent = game.reminder;
    document.querySelector("h1")?.replaceChildren(name);
    const playing = [!name.includes(game.title) && game.title, game.stakes, game.rulebook];
    document.getElementById("playing")?.replaceChildren(playing.filter(Boolean).join(" · "));
    if (!changed) return;
    const html = await fetchFragment(`/t/${id}/sign`);
    if (html !== null) document.getElementById("printed-sign")?.replaceChildren(...parsed(html).body.childNodes);
  }
}

/** @param {Table} table */
function lastToAnswer({ requests }) {
  return requests.filter(({ yours }) => !yours).at(-1)?.number ?? 0;
}

export function chatButton() {
  return document.querySelector('nav [data-opens="chat"]');
}

/** @param {string | null} id of the one dialog that is to be open */
export function openOnly(id) {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.id !== id) dialog.close();
    else if (!dialog.open) dialog.showModal();
  }
}
