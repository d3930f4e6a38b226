// <poker-table> joins a table's socket, draws each view that arrives, and turns what the viewer does into commands.

import { chips, parseChips } from "../amounts.js";
import { cardName } from "../cards.js";
import { dealCheck } from "../deal-check/deal-check.js";
import { el, patch } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { RoomSocket } from "../socket.js";
import { choose, moveFor, stillStands } from "./advance.js";
import { drawSay, placeChat } from "./chat.js";
import { drawDock } from "./dock.js";
import { drawFelt } from "./felt.js";
import { commandOf, proposeGame } from "./forms.js";
import { drawLedger } from "./ledger.js";
import { drawMenu } from "./menu.js";
import { chatButton, News, openOnly } from "./news.js";
import { drawPrompts, drawStrip } from "./prompts.js";
import { ownSeat } from "./reading.js";
import { HURRY_SECONDS } from "./seat.js";
import { drawSeating } from "./seating.js";
import { allowSound, keepAboveKeyboard, listenForShortcuts, sound } from "./senses.js";
import { Toasts } from "./toasts.js";
import { drawLevel, drawOffers } from "./tournament.js";

/** @import { Switch } from "../preferences.js" */
/** @import { Advance, Command, Draft, Scene, Snapshot, Table, Tournament } from "./view.d.ts" */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

class PokerTable extends HTMLElement {
  /** @type {RoomSocket<Snapshot> | undefined} */
  #socket;
  /** @type {Table | undefined} */
  #table;
  /** @type {Tournament | null} */
  #tournament = null;
  #shownAt = 0;
  /** Whether the viewer has sat here, and so goes wherever the tournament sends them. */
  #follows = false;
  /** @type {number | null} */
  #deadline = null;
  /** @type {Advance | null} */
  #advance = null;
  /** @type {number | null} */
  #chosenSeat = null;
  #spectators = 0;
  #lastTap = { x: 0, y: 0, at: -Infinity };
  #deferredProposal = 0;
  #toasts = new Toasts(this.#part("toasts"));
  #news = new News((name) => this.#part(name), this.#toasts);
  /** @type {Set<string>} */
  #sending = new Set();
  #draft = newDraft("");
  #title = document.title;
  #tick = 0;

  connectedCallback() {
    this.#join();
    this.addEventListener("click", this.#onClick);
    this.addEventListener("input", this.#onInput);
    this.addEventListener("submit", this.#onSubmit);
    this.addEventListener("keydown", this.#onKey);
    for (const dialog of this.querySelectorAll("dialog")) {
      new MutationObserver(() => dialog.open && this.#onOpened(dialog)).observe(dialog, { attributeFilter: ["open"] });
    }
    chatButton()?.setAttribute("aria-keyshortcuts", "T");
    placeChat(this.#part("talk"), this.querySelector("aside"));
    const log = this.#part("log");
    new ResizeObserver(() => log.scrollTo(0, log.scrollHeight)).observe(log);
    allowSound();
    listenForShortcuts();
    keepAboveKeyboard();
  }

  #join() {
    this.#socket?.close();
    this.#socket = new RoomSocket(
      `/api/v1/tables/${this.dataset.table}/socket`,
      (snapshot) => {
        dealCheck?.hear(snapshot, (command) => this.#socket?.send(command));
        this.#show(snapshot);
      },
      (status) => this.#toasts.connection(status),
      { pulse: true },
    );
  }

  disconnectedCallback() {
    this.#socket?.close();
    clearTimeout(this.#tick);
  }

  /** @param {string} id of the table to which a tournament has moved the viewer */
  #moveTo(id) {
    this.dataset.table = id;
    history.replaceState(null, "", `/t/${id}`);
    this.#sending.clear();
    this.#draft = newDraft("");
    this.#advance = null;
    this.#news = new News((name) => this.#part(name), this.#toasts);
    this.#join();
  }

  /** @param {Table} table */
  #arrive({ name }) {
    this.#title = this.#title.replace(this.#table?.name ?? name, () => name);
    document.querySelector("h1")?.replaceChildren(name);
    this.#toasts.tell({ text: `You have been moved to ${name}.` });
  }

  /** @param {Snapshot} snapshot */
  #show({ table, remaining_ms, tournament, spectators, chat }) {
    this.#follows ||= table.your_seat !== null;
    const own = tournament?.you?.table;
    if (this.#follows && own && own !== table.id) return this.#moveTo(own);
    if (this.#table && this.#table.id !== table.id) this.#arrive(table);
    [this.#tournament, this.#shownAt] = [tournament, performance.now()];
    if (table.your_seat !== null && table.your_seat !== this.#table?.your_seat) {
      navigator.sendBeacon(`/t/${table.id}/remember`);
    }
    const token = table.hand?.token ?? "";
    const fresh = token !== this.#draft.token;
    if (fresh) this.#draft = newDraft(token);
    [this.#table, this.#spectators] = [table, spectators];
    if (table.seats[this.#chosenSeat ?? -1]) this.#chosenSeat = null;
    this.#followAdvance(table);
    this.#deadline = remaining_ms === null ? null : performance.now() + remaining_ms;
    this.dataset.token = token;
    this.#draw();
    this.#drawDialogs();
    this.#news.ofTable(table);
    if (chat) this.#news.ofChat(chat);

    const yourTurn = Boolean(table.hand?.cards.options) && !ownSeat(table)?.away && !this.#draft.sent;
    this.toggleAttribute("data-your-turn", yourTurn);
    if (yourTurn && fresh) sound("turn");
    document.title = (yourTurn ? "Your turn · " : "") + this.#title;
    patch(this.#part("turn"), [yourTurn && el("span", { "data-key": token }, inWords(table))]);
    // The last turn's buttons took the focus with them. From the dock, Tab reaches the new ones.
    if (yourTurn && fresh && document.activeElement === document.body) {
      this.#part("dock").focus({ preventScroll: true });
    }
  }

  /** @param {Table} table */
  #followAdvance(table) {
    const advance = this.#advance;
    if (!advance) return;
    if (!stillStands(advance, table)) {
      this.#advance = null;
      const repriced = choose(table, advance.move)?.street === advance.street && table.hand?.number === advance.hand;
      if (repriced) this.#toasts.tell({ text: "The price has changed, so your choice is cleared." });
    } else if (table.hand?.cards.options) {
      const move = moveFor(advance, table);
      this.#advance = null;
      if (move) this.#send({ do: "play", token: this.#draft.token, move });
    }
  }

  /** @param {HTMLDialogElement} dialog */
  #onOpened(dialog) {
    this.#drawDialogs();
    this.#toasts.refuse(null);
    if (dialog.id === "chat") {
      chatButton()?.removeAttribute("data-unread");
      dialog.querySelector("textarea")?.focus();
      this.#part("chat").scrollTop = this.#part("chat").scrollHeight;
    }
    // With no answers to send, the room fills the form in from the table's sign.
    const fields = dialog.querySelector("live-form");
    fields?.replaceChildren();
    fields?.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Table} table
   * @returns {Scene}
   */
  #scene(table) {
    const left = this.#msLeft();
    return {
      table,
      tournament: this.#tournament,
      draft: this.#draft,
      secondsLeft: left === null ? null : Math.ceil(left / 1000),
      advance: this.#advance,
      chosenSeat: this.#chosenSeat,
      spectators: this.#spectators,
    };
  }

  #msLeft() {
    return this.#deadline === null ? null : Math.max(0, this.#deadline - performance.now());
  }

  #drawDialogs() {
    const [table, tournament] = [this.#table, this.#tournament];
    if (!table) return;
    patch(this.#part("prompts"), drawPrompts(table, this.#deferredProposal));
    const isOpen = (/** @type {string} */ id) => this.querySelector(`#${id}[open]`);
    if (isOpen("seats")) patch(this.#part("seats"), drawSeating(table, tournament && drawOffers(table, tournament)));
    if (isOpen("menu")) patch(this.#part("menu"), drawMenu(this.#scene(table)));
    if (isOpen("ledger")) patch(this.#part("ledger"), drawLedger(table));
    patch(this.#part("say"), drawSay(table));
  }

  #onTick() {
    const hurried = Math.round((this.#msLeft() ?? 0) / 1000) === HURRY_SECONDS - 1;
    if (hurried && this.hasAttribute("data-your-turn")) sound("hurry");
    this.#draw();
  }

  #draw() {
    if (!this.#table) return;
    const [scene, left] = [this.#scene(this.#table), this.#msLeft()];
    patch(this.#part("felt"), drawFelt(scene));
    patch(this.#part("dock"), drawDock(scene));
    clearTimeout(this.#tick);
    const elapsed = performance.now() - this.#shownAt;
    patch(
      this.#part("strip"),
      this.#tournament ? drawLevel(this.#tournament, this.#table, elapsed) : drawStrip(this.#table, this.#spectators),
    );
    if (left || this.#tournament?.ticking)
      this.#tick = setTimeout(() => this.#onTick(), left ? (left % 1000) + 1 : 1000);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const { target } = event;
    const button = target instanceof Element && target.closest("button");
    if (!button || !this.#table) return;
    if (this.#isStray(event, button)) return event.preventDefault();
    const { command, preset, discard, award, part, advance, seat, defer, warn } = button.dataset;
    const preference = /** @type {Switch | undefined} */ (button.dataset.prefer);
    if (command) this.#send(JSON.parse(command));
    if (advance === "fold" || advance === "call") {
      this.#advance = this.#advance?.move === advance ? null : choose(this.#table, advance);
    }
    if (seat) this.#chosenSeat = this.#chosenSeat === Number(seat) ? null : Number(seat);
    if (preference) prefer({ [preference]: !preferences[preference] });
    if (defer) this.#deferredProposal = Number(defer);
    if (preference || defer) this.#drawDialogs();
    if (preset) this.#setAmount(chips(this.#table, Number(preset)), null);
    if (discard) this.#toggleDiscard(Number(discard));
    if (warn !== undefined) {
      this.#draft.warned = true;
      this.#toasts.tell({ text: "You can check for free. Press again to fold." });
    }
    if (award) this.#draft.award = Number(award);
    if (part === "log-switch") {
      button.setAttribute("aria-expanded", `${button.getAttribute("aria-expanded") === "false"}`);
    }
    this.#draw();
    // After a size is clicked or picked by its shortcut, Enter bets it. Enter on the size itself must not, if held down.
    if (preset && (event.detail || !event.isTrusted)) raiseButton(button.form)?.focus();
  }

  /**
   * The second half of a double tap may land on whatever the first half brought up, such as the next street's Check.
   * @param {MouseEvent} event
   * @param {HTMLButtonElement} button
   */
  #isStray({ clientX: x, clientY: y, timeStamp: at, detail }, button) {
    if (!detail || !button.closest(".actions, .runs, .ask")) return false; // a key has no `detail`
    if (!matchMedia("(pointer: coarse)").matches) return detail > 1; // only a mouse is sure to count its clicks
    const last = this.#lastTap;
    this.#lastTap = { x, y, at };
    return at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
  }

  /** @param {Event} event */
  #onInput({ target }) {
    const options = this.#table?.hand?.cards.options;
    if (!(this.#table && options && target instanceof HTMLInputElement && target.closest(".sizing"))) return;
    const slid = Math.min(Math.max(Number(target.value), options.min_to ?? 0), options.max_to ?? 0);
    this.#setAmount(target.type === "range" ? chips(this.#table, slid) : target.value, target);
    this.#draw();
  }

  /** @param {SubmitEvent} event */
  async #onSubmit(event) {
    const [form, table] = [event.target, this.#table];
    if (!(form instanceof HTMLFormElement && form.dataset.form && table)) return;
    event.preventDefault();
    if (form.dataset.form === "game") {
      const refusal = await proposeGame(table.id, form);
      this.#toasts.refuse(refusal);
      if (!refusal) openOnly(null);
      return;
    }
    const command = commandOf(this.#scene(table), form, event.submitter);
    if (!command)
      this.#toasts.refuse({ code: "amount", message: `Write the amount in figures, like ${chips(table, 1250)}.` });
    else if ((await this.#send(command)) && command.do !== "play") form.reset();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // Out of a box, the shortcuts work again.
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) this.#part("dock").focus();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !(event.target instanceof HTMLTextAreaElement))
      return;
    event.preventDefault();
    event.target.form?.requestSubmit();
  }

  /**
   * Keep the slider and the typed amount in step, leaving alone the one that the viewer is using.
   * @param {string} text
   * @param {HTMLInputElement | null} source
   */
  #setAmount(text, source) {
    this.#draft.amount = text;
    const amount = parseChips(text, this.#table?.sign.decimals);
    for (const input of this.#part("dock").querySelectorAll("input")) {
      if (input !== source) input.value = input.type === "range" ? `${amount ?? input.value}` : text;
    }
  }

  /** @param {number} at */
  #toggleDiscard(at) {
    const { discards } = this.#draft;
    if (discards.delete(at)) return;
    if (this.#table?.hand?.cards.options?.max_to === 1) discards.clear();
    discards.add(at);
  }

  /**
   * A second tap while the first is unanswered does nothing.
   * @param {Command} command
   * @returns {Promise<boolean>} whether it was carried out
   */
  async #send(command) {
    const [key, draft] = [JSON.stringify(command), this.#draft];
    if (!this.#socket || this.#sending.has(key) || (command.do === "play" && draft.sent)) return false;
    this.#sending.add(key);
    if (command.do === "play") draft.sent = true;
    this.#toasts.refuse(null);
    this.#draw();
    const refusal = await this.#socket.send(dealCheck?.withContribution(command) ?? command);
    this.#sending.delete(key);
    if (refusal) {
      draft.sent = false;
      this.#toasts.refuse(refusal);
      this.#draw();
    }
    return !refusal;
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.querySelector(`[data-part="${name}"]`));
  }
}

/** @param {HTMLFormElement | null} form */
function raiseButton(form) {
  return /** @type {HTMLElement | null | undefined} */ (form?.querySelector("button:not([type])"));
}

/**
 * All that somebody who cannot see the table needs for their turn.
 * @param {Table} table
 */
function inWords(table) {
  const cards = table.hand?.cards;
  const player = cards?.players[cards.viewer ?? -1];
  if (!cards || !player) return "";
  const price = cards.options?.call ? ` ${chips(table, cards.options.call)} to call.` : "";
  const held = player.cards.map(({ face }) => cardName(face)).join(", ");
  const board = cards.boards[0]?.length ? ` The board is ${cards.boards[0].map(cardName).join(", ")}.` : "";
  const made = player.holdings.length ? ` Your hand: ${player.holdings.map(({ name }) => name).join(", and ")}.` : "";
  return `Your turn. You hold ${held}.${board}${made} The pot is ${chips(table, cards.pot)}.${price}`;
}

/**
 * @param {string} token
 * @returns {Draft}
 */
function newDraft(token) {
  return { token, amount: null, discards: new Set(), award: null, warned: false, sent: false };
}

customElements.define("poker-table", PokerTable);
