// <tournament-clock src="..."> holds a [data-face] that the room draws, and counts down each <time data-ms> in it.
//
// The room sends spans, never times of day, so a device's own clock may be wrong. A span is taken to have been true
// half way through the request that fetched it. The face is fetched again when the room changes, when a span runs out,
// and whenever the count may have slipped. A [data-chime] button turns on a bell for each change of [data-phase].

import { fetchFragment } from "./fetching.js";
import { RoomSocket } from "./socket.js";
import { play } from "./tones.js";
import { countdown } from "./words.js";

const TICK_MS = 100;
const REST_MS = 400; // between fetches, however busy the room
const FRESH_MS = 15_000;
const SLOW_MS = 800; // a request that took longer says too little about when it was answered
const PATIENCE_MS = 5000;
const SLEPT_MS = 1500;
/** @type {import("./tones.js").Tune} */
const BELL = { notesHz: [784, 988, 1175, 784, 988, 1175], apartS: 0.35, ringS: 1.6, gain: 0.3, type: "triangle" };

class TournamentClock extends HTMLElement {
  /** @type {RoomSocket<object> | undefined} */
  #socket;
  /** @type {AudioContext | undefined} */
  #chime;
  #ticker = 0;
  #trueAt = performance.now();
  #fetchedAt = -Infinity;
  #dueAt = 0;
  #fetching = false;
  #lastTick = Date.now();

  connectedCallback() {
    this.#socket = new RoomSocket(
      "/nudges?watch=tournament",
      () => {
        this.#dueAt = 0;
      },
      (status) => status === "connected" || this.toggleAttribute("stale", true),
    );
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.querySelector("[data-chime]")?.addEventListener("click", () => this.#switchChime());
  }

  disconnectedCallback() {
    this.#socket?.close();
    clearInterval(this.#ticker);
  }

  #tick() {
    // On many phones performance.now() stands still during sleep. The date does not, so a jump in it betrays one.
    if (Math.abs(Date.now() - this.#lastTick) > SLEPT_MS) this.#dueAt = 0;
    this.#lastTick = Date.now();
    const ranOut = this.#draw();
    const now = performance.now();
    if ((ranOut || now >= this.#dueAt) && !this.#fetching && now >= this.#fetchedAt + REST_MS) this.#fetch();
  }

  /** Whether any span has run out. */
  #draw() {
    let ranOut = false;
    for (const time of this.querySelectorAll("time[data-ms]")) {
      const ms = Number(time.getAttribute("data-ms")) - (performance.now() - this.#trueAt);
      const text = countdown(ms);
      if (time.textContent !== text) time.textContent = text;
      ranOut ||= ms <= 0;
    }
    return ranOut;
  }

  async #fetch() {
    const asked = performance.now();
    this.#fetching = true;
    this.#dueAt = asked + FRESH_MS;
    const html = await fetchFragment(this.getAttribute("src") ?? "", AbortSignal.timeout(PATIENCE_MS));
    const answered = performance.now();
    this.#fetching = false;
    this.#fetchedAt = answered;
    this.toggleAttribute("stale", html === null);
    if (html === null || answered - asked > SLOW_MS) this.#dueAt = Math.min(this.#dueAt, answered + SLOW_MS);
    if (html !== null) this.#show(html, (asked + answered) / 2);
  }

  /**
   * @param {string} html
   * @param {number} trueAt
   */
  #show(html, trueAt) {
    const face = this.querySelector("[data-face]");
    if (!face) return;
    const before = this.#phase;
    face.innerHTML = html;
    this.#trueAt = trueAt;
    this.#draw();
    if (this.#chime && this.#phase && this.#phase !== before) play(this.#chime, BELL);
  }

  get #phase() {
    return this.querySelector("[data-phase]")?.getAttribute("data-phase");
  }

  #switchChime() {
    this.#chime?.close();
    this.#chime = this.#chime ? undefined : new AudioContext();
    if (this.#chime) play(this.#chime, BELL);
    this.querySelector("[data-chime]")?.setAttribute("aria-pressed", String(Boolean(this.#chime)));
  }
}

customElements.define("tournament-clock", TournamentClock);
