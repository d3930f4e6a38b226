// <hand-replay data-replay="…"> steps through a finished hand. A link ending "#12" opens at that step, "#why" at the result.

import { cited, lines } from "../components.js";
import { el, patch } from "../dom.js";
import { scene } from "./scene.js";
import { verdict } from "./verdict.js";

/** @import { Frame, Replay } from "./replay.d.ts" */

const STEP_MS = 1400;
const LINK_MS = 400; // browsers limit how often a page may rewrite its address

class HandReplay extends HTMLElement {
  /** @type {Replay} */
  #replay = JSON.parse(this.dataset.replay ?? "");
  #last = this.#replay.frames.length - 1;
  #at = 0;
  #playing = 0;
  #linking = 0;
  #scene = el("section", { class: "scene", "aria-label": "The table" });
  #said = el("div", { class: "said", role: "status", tabindex: 0 });
  #stages = el("div", { class: "stages", role: "group", "aria-label": "Jump to" });
  #buttons = el("div", { class: "buttons" });
  #slider = /** @type {HTMLInputElement} */ (
    el("input", { type: "range", min: 0, max: this.#last, "aria-label": "Step" })
  );
  #verdict = el("section", { class: "verdict", tabindex: -1, "aria-label": "How it came out" }, verdict(this.#replay));
  #log = el("ol", { class: "steps", tabindex: 0, "aria-label": "Every step" });
  #listening = new AbortController();

  connectedCallback() {
    const { answers, viewer } = this.#replay;
    const question = answers.find(({ player }) => player === viewer)?.question ?? "See the result";
    this.replaceChildren(
      el(
        "div",
        { class: "stage" },
        el("button", { class: "button small why", "data-do": "why" }, question),
        this.#scene,
        el("section", { class: "transport", "aria-label": "Controls" }, this.#said, this.#slider, this.#buttons),
        this.#stages,
      ),
      el("div", { class: "account" }, this.#verdict, el("section", {}, el("h2", {}, "Step by step"), this.#log)),
    );
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.addEventListener("click", (event) => this.#onClick(event), { signal });
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber), { signal });
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("hashchange", () => this.#followLink(), { signal });
    this.#followLink();
  }

  disconnectedCallback() {
    this.#listening.abort();
    clearInterval(this.#playing);
    clearTimeout(this.#linking);
  }

  #followLink() {
    if (location.hash === "#why") this.#explain();
    else this.#show(Math.trunc(Number(location.hash.slice(1))) - 1 || 0);
  }

  /** @param {Event} event */
  #onClick({ target }) {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.do === "why") this.#explain();
    else if (button?.dataset.do === "play") this.#togglePlay();
    else if (button?.dataset.step) this.#go(Number(button.dataset.step));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key } = event;
    const typing = target instanceof Element && target !== this.#slider && target.matches("input, select, textarea");
    if (typing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (key === "ArrowLeft") this.#go(this.#at - 1);
    else if (key === "ArrowRight") this.#go(this.#at + 1);
    else if (key === " " && (target === document.body || target === this.#slider)) this.#togglePlay();
    else return;
    event.preventDefault();
  }

  #explain() {
    this.#go(this.#last);
    // Beside the table it is in view already. Beneath it, the controls would cover all but its heading.
    const beneath =
      /** @type {HTMLElement} */ (this.#verdict).offsetTop >
      /** @type {HTMLElement} */ (this.#scene).offsetTop + this.#scene.clientHeight;
    if (beneath) this.#verdict.scrollIntoView();
    /** @type {HTMLElement} */ (this.#verdict).focus({ preventScroll: true });
  }

  #togglePlay() {
    if (this.#playing) return this.#go(this.#at);
    this.#playing = setInterval(() => this.#advance(), STEP_MS);
    return this.#at === this.#last ? this.#show(0) : this.#advance();
  }

  #advance() {
    if (this.#at + 1 < this.#last) this.#show(this.#at + 1);
    else this.#go(this.#last);
  }

  /**
   * Stop there.
   * @param {number} step
   */
  #go(step) {
    clearInterval(this.#playing);
    this.#playing = 0;
    this.#show(step);
    this.#scene.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
    clearTimeout(this.#linking);
    this.#linking = setTimeout(() => history.replaceState(null, "", `#${this.#at + 1}`), LINK_MS);
  }

  /** @param {number} step */
  #show(step) {
    const { frames } = this.#replay;
    this.#at = Math.max(0, Math.min(step, this.#last));
    const frame = /** @type {Frame} */ (frames[this.#at]);
    this.#slider.value = String(this.#at);
    this.#slider.setAttribute("aria-valuetext", `${this.#at + 1} of ${frames.length}, ${frame.stage}`);
    patch(this.#scene, scene(this.#replay, frame));
    patch(
      this.#said,
      frame.said.flatMap(({ text, clause }) => [...cited(text, clause), " "]),
    );
    patch(this.#buttons, this.#transport());
    patch(this.#stages, stages(frames, this.#at));
    patch(this.#log, log(frames, this.#at));
    const line = /** @type {HTMLElement} */ (this.#log.children[this.#at]);
    this.#log.scrollTop = line.offsetTop - this.#log.clientHeight / 2; // scrollIntoView would move the page too
  }

  #transport() {
    // Not `disabled`, which would drop the keyboard's focus at either end.
    const to = (/** @type {number} */ step, /** @type {string} */ words, /** @type {string} */ label) => {
      const nowhere = step === this.#at || step < 0 || step > this.#last;
      return el(
        "button",
        { class: "button", "data-step": step, "aria-label": label, "aria-disabled": String(nowhere) },
        words,
      );
    };
    return [
      to(0, "«", "First step"),
      to(this.#at - 1, "Back", "Back"),
      el("button", { class: "button", "data-do": "play" }, this.#playing ? "Pause" : "Play"),
      to(this.#at + 1, "Next", "Next"),
      to(this.#last, "»", "Last step"),
    ];
  }
}

/**
 * @param {Frame[]} frames
 * @param {number} at
 */
function stages(frames, at) {
  const starts = [...frames.entries()].filter(([step, { stage }]) => stage !== frames[step - 1]?.stage);
  return starts.map(([step, { stage }], index) => {
    const current = step <= at && at < (starts[index + 1]?.[0] ?? frames.length);
    return el("button", { class: "button small", "data-step": step, "aria-current": current && "step" }, stage);
  });
}

/**
 * @param {Frame[]} frames
 * @param {number} at
 */
function log(frames, at) {
  return frames.map(({ said, stage }, step) =>
    el(
      "li",
      { class: stage !== frames[step - 1]?.stage && "opens", "aria-current": step === at && "step" },
      // Out of the tab order: there may be a hundred, and the slider reaches each of them.
      el("button", { "data-step": step, tabindex: -1, "aria-label": `Go to step ${step + 1}` }, String(step + 1)),
      el("div", {}, lines(said)),
    ),
  );
}

customElements.define("hand-replay", HandReplay);
