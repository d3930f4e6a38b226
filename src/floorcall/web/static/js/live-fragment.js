// <live-fragment src="/wall/lists/fragment" watch="list player"> fetches its content again when the room changes.
// It is marked `stale` while the room cannot be reached, and holds an update back while somebody is typing in it.

import { fetchFragment } from "./fetching.js";
import { RoomSocket } from "./socket.js";

const REST_MS = 250; // between fetches, so that a busy room costs a screen four a second at most; see `rest`

class LiveFragment extends HTMLElement {
  /** @type {RoomSocket<object> | undefined} */
  #socket;
  #wanted = false;
  #busy = false;
  #shown = "";

  connectedCallback() {
    this.ariaBusy = "true";
    this.#socket = new RoomSocket(
      `/nudges?${new URLSearchParams({ watch: this.getAttribute("watch") ?? "" })}`,
      () => {
        this.#wanted = true;
        this.#refresh();
      },
      (status) => this.toggleAttribute("stale", status !== "connected"),
    );
  }

  disconnectedCallback() {
    this.#socket?.close();
    this.#wanted = false;
  }

  async #refresh() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.#wanted) {
      if (!this.#inUse) await this.#fetch();
      await new Promise((resolve) => setTimeout(resolve, Number(this.getAttribute("rest") ?? REST_MS)));
    }
    this.#busy = false;
  }

  get #inUse() {
    return Boolean(this.querySelector(":is(input, select, textarea):focus, details[open] form"));
  }

  async #fetch() {
    this.#wanted = false;
    const html = await fetchFragment(this.getAttribute("src") ?? "");
    this.toggleAttribute("stale", html === null);
    if (this.#inUse) this.#wanted = true;
    else if (html !== null && html !== this.#shown) this.innerHTML = this.#shown = html;
    this.ariaBusy = null;
  }
}

customElements.define("live-fragment", LiveFragment);
