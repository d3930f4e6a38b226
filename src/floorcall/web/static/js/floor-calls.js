// <floor-calls> lists the tables that are calling for a supervisor, and sounds when a new call comes in.
// With `brief`, as on every other staff page, it is one link that appears only while a table is calling.

import { cited, switchButton } from "./components.js";
import { el, patch } from "./dom.js";
import { prefer, preferences } from "./preferences.js";
import { RoomSocket } from "./socket.js";
import { play } from "./tones.js";

/** @import { Summary } from "./console/view.d.ts" */
/** @import { Status } from "./socket.js" */
/** @typedef {{tables: Summary[], now_ms: number}} Floor */

const REMINDER_MS = 30_000;
/** @type {import("./tones.js").Tune} */
const CHIME = { notesHz: [880, 660, 880], apartS: 0.2, ringS: 0.8, gain: 0.5 };
const CONNECTION = {
  connected: "",
  reconnecting: "Reconnecting. Calls cannot reach you until then.",
  gone: "You have been signed out, so calls cannot reach you. Reload the page.",
};

class FloorCalls extends HTMLElement {
  /** @type {RoomSocket<Floor> | undefined} */
  #socket;
  /** @type {AudioContext | undefined} */
  #sound;
  /** @type {Summary[]} */
  #calling = [];
  /** @type {Status} */
  #status = "connected";
  #skewMs = 0;
  #reminder = 0;
  #title = document.title;

  connectedCallback() {
    this.#socket = new RoomSocket(
      "/staff/floor/socket",
      (floor) => this.#show(floor),
      (status) => {
        this.#status = status;
        if (status !== "connected") this.#draw();
      },
    );
    this.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      prefer({ floorSound: !preferences.floorSound });
      this.#chime();
      this.#draw();
    });
    // Some browsers make no sound until this very page has been tapped.
    document.addEventListener("click", () => this.#audio(), { once: true });
  }

  disconnectedCallback() {
    this.#socket?.close();
    clearInterval(this.#reminder);
  }

  /** @param {Floor} floor */
  #show({ tables, now_ms }) {
    const heard = new Set(this.#calling.map(callKey));
    const elsewhere = tables.filter(({ id, call }) => call && location.pathname !== `/staff/live/${id}`);
    this.#calling = elsewhere.sort((a, b) => (a.call?.at_ms ?? 0) - (b.call?.at_ms ?? 0));
    this.#skewMs = now_ms - Date.now();
    if (this.#calling.some((table) => !heard.has(callKey(table)))) this.#chime();
    document.title = (this.#calling.length ? `Floor call (${this.#calling.length}) · ` : "") + this.#title;
    this.#draw();
    if (!this.#calling.length) {
      clearInterval(this.#reminder);
      this.#reminder = 0;
      return;
    }
    this.#reminder ||= setInterval(() => {
      this.#chime();
      this.#draw();
    }, REMINDER_MS);
  }

  #draw() {
    if (this.hasAttribute("brief")) return patch(this, [drawBriefly(this.#calling)]);
    const calls = this.#calling.map((table) => drawCall(table, Date.now() + this.#skewMs));
    patch(this, [
      CONNECTION[this.#status] && el("p", { class: "notice refusal", role: "alert" }, CONNECTION[this.#status]),
      el(
        "div",
        { class: "stack", "aria-live": "assertive" },
        calls.length ? calls : el("p", { class: "empty" }, "No table is calling."),
      ),
      switchButton("Sound when a table calls", preferences.floorSound),
    ]);
  }

  #audio() {
    if (!preferences.floorSound) return undefined;
    this.#sound ??= new AudioContext();
    return this.#sound;
  }

  #chime() {
    const sound = this.#audio();
    if (!sound) return;
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
    play(sound, CHIME);
  }
}

/** @param {Summary[]} tables the longest waiting first */
function drawBriefly([first, ...rest]) {
  if (!first) return null;
  const [href, words] = rest.length
    ? ["/staff/floor", `${rest.length + 1} tables call the floor`]
    : [`/staff/live/${first.id}`, `${first.name} calls the floor`];
  return el("a", { class: "button", href }, words);
}

/** @param {Summary} table */
function callKey({ id, call }) {
  return `${id} ${call?.at_ms}`;
}

/**
 * @param {Summary} table
 * @param {number} nowMs
 */
function drawCall(table, nowMs) {
  const { id, name, practice, stakes, hand, call } = table;
  const minutes = Math.floor((nowMs - (call?.at_ms ?? nowMs)) / 60_000);
  return el(
    "article",
    { class: "floor-call", "data-key": callKey(table) },
    el("h3", {}, practice ? `${name} (practice)` : name),
    el("p", { class: "reason" }, cited(call?.reason ?? "", call?.clause)),
    el("p", {}, hand),
    el("p", { class: "hint" }, `${stakes}. Called by ${call?.by} ${minutes > 0 ? `${minutes} min ago` : "just now"}.`),
    el("a", { class: "button primary large", href: `/staff/live/${id}` }, "Open the console"),
    el("a", { class: "button", href: `/staff/incidents/new?table=${id}&topic=dispute&call=on` }, "Write it up"),
  );
}

customElements.define("floor-calls", FloorCalls);
