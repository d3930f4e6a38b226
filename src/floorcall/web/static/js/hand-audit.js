// The audit page sends its form without leaving, so that the files stay chosen and any hand can be sent for again.

import { el } from "./dom.js";
import { parsed } from "./fetching.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId("audit"));
const chooser = /** @type {HTMLInputElement} */ (byId("files"));
const stepping = /** @type {HTMLDialogElement} */ (byId("stepping"));
const [news, report, steps] = [byId("news"), byId("report"), byId("steps")];

/** What the report on screen was made from, whatever the form holds by now. */
let audited = new FormData();
/** The room serves an address one request at a time. */
let queue = Promise.resolve();

/**
 * @param {HTMLElement} place where to say that it is under way, or why it failed
 * @param {() => Promise<void>} work
 */
function inTurn(place, work) {
  queue = queue.then(async () => {
    place.replaceChildren(el("p", { class: "hint" }, "Reading the hands…"));
    try {
      await work();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      place.replaceChildren(el("p", { class: "notice refusal", role: "alert" }, message));
    }
  });
}

/**
 * @param {string} path
 * @param {FormData} body
 */
async function post(path, body) {
  const sent = uploads(body);
  const bytes = sent.reduce((sum, each) => sum + each.size, 0);
  const { mostBytes, mostFiles, tooMuch } = form.dataset;
  if (bytes > Number(mostBytes) || body.getAll("files").length > Number(mostFiles)) throw new Error(tooMuch);
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error(
      "That could not be sent. Check the connection. If a file has changed, choose it again; zip a folder.",
    );
  });
  if (response.ok) return response;
  const reason = parsed(await response.text()).querySelector(".refusal, .lead p");
  throw new Error(reason?.textContent ?? `The room answered ${response.status}.`);
}

/**
 * In the order in which the room numbers them.
 * @param {FormData} body
 */
function uploads(body) {
  const files = body.getAll("files").flatMap((file) => (file instanceof File && file.name ? [file] : []));
  return [...files, new File([body.get("text") ?? ""], "Pasted text")];
}

/** @param {FormData} body */
async function audit(body) {
  report.setAttribute("aria-busy", "true");
  try {
    const answer = parsed(await (await post("/audit", body)).text());
    report.replaceChildren(...(answer.getElementById("report")?.childNodes ?? []));
    audited = body;
    news.replaceChildren();
    report.scrollIntoView();
    report.focus({ preventScroll: true });
  } finally {
    report.removeAttribute("aria-busy");
  }
}

/** @param {FormData} body */
async function save(body) {
  const response = await post("/audit/converted", body);
  const name = /"(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "hands";
  const href = URL.createObjectURL(await response.blob());
  /** @type {HTMLElement} */ (el("a", { href, download: name })).click();
  const leftOut = name.endsWith(".zip") && " Some hands are left out: left-out.txt, inside it, says why.";
  news.replaceChildren(el("p", { class: "notice" }, `Saved as ${name}.`, leftOut));
}

/** @param {HTMLElement} button */
async function stepThrough(button) {
  const { upload, member = "", index = "" } = button.dataset;
  const body = new FormData();
  body.set("files", uploads(audited)[Number(upload)] ?? "");
  body.set("rulebook", audited.get("rulebook") ?? "");
  body.set("member", member);
  body.set("index", index);
  const answer = parsed(await (await post("/audit/hand", body)).text());
  if (!stepping.open) return;
  history.replaceState(null, "", location.pathname); // the replayer opens at the step in the address
  const found = button.parentElement?.querySelector(".found")?.cloneNode(true) ?? "";
  steps.replaceChildren(found, ...answer.body.childNodes);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new FormData(form, event.submitter);
  inTurn(news, () => (body.has("format") ? save(body) : audit(body)));
});

chooser.addEventListener("change", () => chooser.files?.length && form.requestSubmit());
byId("rulebook").addEventListener("change", () => report.childElementCount && form.requestSubmit());

report.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.index) || report.hasAttribute("aria-busy")) return;
  byId("stepping-title").textContent = target.parentElement?.querySelector("h3")?.textContent ?? "";
  stepping.showModal();
  inTurn(steps, () => stepThrough(target));
});
stepping.addEventListener("close", () => {
  steps.replaceChildren();
  history.replaceState(null, "", location.pathname);
});

// Anywhere on the page, since a browser would answer a near miss by leaving it to show the file.
for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", kind === "dragover");
    if (kind !== "drop") return;
    chooser.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}
