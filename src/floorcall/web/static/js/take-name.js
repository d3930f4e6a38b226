// Offers the players in the register who match a name as it is typed. The form works without this, in two steps.

import { fetchFragment } from "./fetching.js";

const input = document.querySelector("#take-name #name");
const matches = document.getElementById("matches");

if (input instanceof HTMLInputElement && matches) {
  input.addEventListener("input", async () => {
    const typed = input.value;
    // A choice that was made for other letters must not be sent with these.
    for (const choice of matches.querySelectorAll("input")) choice.checked = choice.required = false;
    const html = await fetchFragment(`/staff/players/matches?${new URLSearchParams({ q: typed })}`);
    if (typed === input.value) matches.innerHTML = html?.trim() ?? "";
  });
}
