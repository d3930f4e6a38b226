// The form for a tournament's conditions works by plain posts. This has the server redraw it in place instead, when an
// answer changes or a button marked `data-redraws` is pressed, so that the page keeps its position.

import { el, patch } from "./dom.js";
import { answersOf, parsed } from "./fetching.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.conditions"));
let request = new AbortController();

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "file") return;
  redraw("redraw");
});
form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement && button.hasAttribute("data-redraws"))) return;
  event.preventDefault();
  redraw(button.value);
});

/** @param {string} step */
async function redraw(step) {
  request.abort();
  request = new AbortController();
  const { signal } = request;
  const body = answersOf(form);
  body.set("do", step);
  form.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(form.action, { method: "POST", body, signal });
    const fresh = parsed(await response.text()).querySelector("form.conditions");
    if (!fresh) throw new Error("Signed out, or refused");
    patch(form, [...fresh.childNodes]);
    if (step !== "redraw") showAnswers(body);
    if (!response.ok) form.querySelector("#faults")?.scrollIntoView({ block: "center" });
  } catch {
    // The answers stay as they are. A plain change needs no reply, but a button must not seem to do nothing.
    if (!signal.aborted && step !== "redraw") showUnreached();
  }
  if (!signal.aborted) form.removeAttribute("aria-busy");
}

/**
 * Patching keeps what was typed, but rows have now moved or been replaced.
 * @param {URLSearchParams} sent
 */
function showAnswers(sent) {
  for (const input of form.querySelectorAll("input:not([type=file])")) {
    if (!(input instanceof HTMLInputElement)) continue;
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.value === (sent.get(input.name) ?? input.value)) input.value = input.defaultValue;
  }
}

function showUnreached() {
  const faults = /** @type {HTMLElement} */ (form.querySelector("#faults"));
  const words = "The room did not answer, or you are signed out. Sign in from another tab if need be, and try again.";
  patch(faults, [el("p", { class: "notice refusal", role: "alert" }, words)]);
  faults.scrollIntoView({ block: "center" });
}
