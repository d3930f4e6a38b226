// <live-form src="..."> holds a form's fields, and has the server draw them again whenever one changes.

import { patch } from "./dom.js";
import { answersOf, fetchFragment, parsed } from "./fetching.js";

class LiveForm extends HTMLElement {
  #request = new AbortController();

  connectedCallback() {
    this.addEventListener("change", this.#refresh);
  }

  async #refresh() {
    const form = this.closest("form");
    if (!form) return;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.setAttribute("aria-busy", "true");
    const html = await fetchFragment(`${this.getAttribute("src")}?${answersOf(form)}`, signal);
    // Otherwise the fields stay as they are, and the server checks them when the form is sent.
    if (html !== null) patch(this, [...parsed(html).body.childNodes]);
    if (!signal.aborted) this.removeAttribute("aria-busy");
  }
}

customElements.define("live-form", LiveForm);
