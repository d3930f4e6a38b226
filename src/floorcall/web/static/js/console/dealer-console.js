// <dealer-console> joins a live table's socket, draws each view that arrives, and turns taps into commands.
//
// Anything that takes more than one tap is done on a sheet: a dialog drawn from the view and a draft of the answers.

import { cited, icon, lines } from "../components.js";
import { el, patch } from "../dom.js";
import { RoomSocket } from "../socket.js";
import { drawBaize } from "./baize.js";
import { button } from "./controls.js";
import { drawDock } from "./dock.js";
import { drawGuide } from "./guide.js";
import { board, deal, pot, raise, show, stack, winner } from "./hand-sheets.js";
import { jackpot } from "./jackpot.js";
import { clock, closeCall, floor, words, wrong } from "./ruling-sheets.js";
import * as seatSheets from "./seat-sheets.js";
import { close, closing, count, deck, freezeOut, more, rabbitHunt } from "./table-sheets.js";

/** @import { Refusal, Status } from "../socket.js" */
/** @import { HandSheet } from "./hand-sheets.js" */
/** @import { TableSheet } from "./table-sheets.js" */
/** @import { Command, Draft, Snapshot, Table } from "./view.d.ts" */

/** @type {Record<string, HandSheet>} */
const HAND_SHEETS = { deal, board, show, raise, stack, winner, words, wrong, clock, jackpot };
/** @type {Record<string, TableSheet>} */
const TABLE_SHEETS = {
  ...seatSheets,
  more,
  deck,
  count,
  close,
  closing,
  "freeze-out": freezeOut,
  pot,
  "rabbit-hunt": rabbitHunt,
  floor,
  "close-call": closeCall,
};
const CONNECTION = { connected: "", reconnecting: "Reconnecting…", gone: "You have been signed out. Reload the page." };
const DOUBLE_TAP_MS = 250; // the next player's buttons can arrive between the halves of a double tap
const AFTER_A_HAND_MS = 750; // one tap too many would start the next hand, which cannot be undone

class DealerConsole extends HTMLElement {
  /** @type {RoomSocket<Snapshot> | undefined} */
  #socket;
  /** @type {Table | undefined} */
  #table;
  /** @type {number | null} */
  #deadline = null;
  /** @type {Refusal | null} */
  #refusal = null;
  /** @type {Status} */
  #status = "connected";
  /** @type {Draft} */
  #draft = {};
  #tick = 0;

  connectedCallback() {
    this.#socket = new RoomSocket(
      `/staff/live/${this.dataset.table}/socket`,
      (snapshot) => this.#show(snapshot),
      (status) => {
        if (status === this.#status) return;
        this.#status = status;
        this.#draw();
      },
    );
    this.addEventListener("click", this.#onClick);
    this.addEventListener("input", this.#onInput);
    this.addEventListener("submit", (event) => event.preventDefault());
    this.#dialog.addEventListener("cancel", () => this.#open({}));
  }

  disconnectedCallback() {
    this.#socket?.close();
    clearTimeout(this.#tick);
  }

  /** @param {Snapshot} snapshot */
  #show({ table, remaining_ms }) {
    const newRuling = table.token !== this.#table?.token && table.hand?.ruling_is_new;
    const boardWasUnknown = Boolean(this.#table?.hand?.skipped.length);
    this.#table = table;
    const left = table.hand?.clock_runs ? remaining_ms : table.shot_clock_ms;
    this.#deadline = left === null ? null : performance.now() + left;
    this.dataset.token = table.token;
    document.getElementById("stakes")?.replaceChildren(table.summary.stakes);
    const { sheet = "", token } = this.#draft;
    if (token !== table.token && (sheet in HAND_SHEETS || sheet === "pot" || sheet === "rabbit-hunt")) {
      // A hand waiting on the board's cards goes on to its own. Any other sheet was about a moment that has passed.
      const { player } = this.#draft;
      const next = ["show", "jackpot"].includes(sheet) && boardWasUnknown && table.hand?.skipped.length === 0;
      this.#open(next ? { sheet, player } : {});
    }
    patch(this.#part("baize"), drawBaize(table));
    patch(this.#part("guide"), drawGuide(table));
    const log = this.#part("log");
    patch(log, lines(table.hand?.remarks ?? []));
    this.#draw();
    log.scrollTop = log.scrollHeight;
    this.querySelector(newRuling ? '[data-key="ruling"]' : '[data-key="result"], .on-turn')?.scrollIntoView({
      block: "nearest",
    });
  }

  #draw() {
    const table = this.#table;
    if (!table) return;
    const left = this.#deadline === null ? null : Math.max(0, this.#deadline - performance.now());
    const sheet = this.#sheet(table);
    const notices = () => [
      CONNECTION[this.#status] && el("p", { class: "notice", role: "status" }, CONNECTION[this.#status]),
      this.#refusal &&
        el("p", { class: "notice refusal", role: "alert" }, cited(this.#refusal.message, this.#refusal.clause)),
    ];
    patch(this.#part("controls"), [
      el("div", { class: "notices", "data-key": "notices" }, sheet ? [] : notices()),
      ...drawDock(table, left === null ? null : Math.ceil(left / 1000)),
    ]);
    if (sheet) {
      const shut = button(icon("close"), { "data-open": "{}", "aria-label": "Close" }, "quiet");
      const head = el("div", { class: "dialog-head" }, el("h2", { id: "sheet-title" }, sheet.title), shut);
      const key = `${this.#draft.sheet} ${this.#draft.kind} ${this.#draft.seat}`;
      patch(this.#dialog, [head, el("form", { class: "stack", "data-key": key }, notices(), ...sheet.body)]);
      if (!this.#dialog.open) this.#dialog.showModal();
    } else {
      this.#dialog.close();
      this.#dialog.replaceChildren();
    }
    clearTimeout(this.#tick);
    if (left) this.#tick = setTimeout(() => this.#draw(), left % 1000);
  }

  /** @param {Table} table */
  #sheet(table) {
    const { sheet = "" } = this.#draft;
    return (
      TABLE_SHEETS[sheet]?.(table, this.#draft) ?? (table.hand && HAND_SHEETS[sheet]?.(table, this.#draft, table.hand))
    );
  }

  /** @param {Draft} draft with no sheet, closes the one that is open */
  #open(draft) {
    this.#draft = { ...draft, token: this.#table?.token ?? "" };
    this.#refusal = null;
  }

  /** @param {Event} event */
  #onClick({ target }) {
    const pressed = target instanceof Element && target.closest("button");
    if (!pressed) return;
    const { command, open, change, fills } = pressed.dataset;
    if (fills) this.#fillSeats();
    if (command) this.#send(JSON.parse(command));
    if (open) this.#open(JSON.parse(open));
    if (change) Object.assign(this.#draft, JSON.parse(change));
    this.#draw();
    if (open) /** @type {HTMLElement | null} */ (this.#dialog.querySelector("[autofocus]"))?.focus();
  }

  /** @param {Event} event */
  #onInput({ target }) {
    if (!(target instanceof HTMLInputElement)) return;
    Object.assign(this.#draft, { [target.name]: target.value });
    this.#draw();
  }

  /** @param {Command} command one with an empty `token` is given that of the view on show */
  async #send(command) {
    if (!this.#socket || this.ariaBusy) return;
    const [draft, inPlay] = [this.#draft, this.#table?.hand?.over === false];
    this.ariaBusy = "true";
    this.#refusal = null;
    this.#refusal = await this.#socket.send("token" in command ? { ...command, token: this.#table?.token } : command);
    // A sheet about the hand closes with the view that moves it on, which may not have come yet.
    if (!this.#refusal && this.#draft === draft && !(`${draft.sheet}` in HAND_SHEETS && "token" in command))
      this.#open(draft.back ? { sheet: draft.back } : {});
    this.#draw();
    await pause(DOUBLE_TAP_MS);
    if (inPlay && this.#table?.hand?.over) await pause(AFTER_A_HAND_MS);
    this.ariaBusy = null;
  }

  /** With nameless players, for a trainee who deals to an empty table. */
  async #fillSeats() {
    if (!this.#socket || this.ariaBusy) return;
    this.ariaBusy = "true";
    this.#refusal = null;
    for (const [seat, occupant] of (this.#table?.seats ?? []).entries()) {
      if (!occupant) this.#refusal ??= await this.#socket.send({ do: "seat", seat, name: "", stack: null });
    }
    this.ariaBusy = null;
    this.#draw();
  }

  get #dialog() {
    return /** @type {HTMLDialogElement} */ (this.#part("sheet"));
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.querySelector(`[data-part="${name}"]`));
  }
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((over) => setTimeout(over, ms));
}

customElements.define("dealer-console", DealerConsole);
