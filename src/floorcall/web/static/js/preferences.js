// What this browser remembers of how its owner likes the table and the cards.

const KEY = "floorcall-table";
const USUAL = { name: "", sound: true, fourColours: true, shortcuts: true, chatAlerts: true, floorSound: false };

/** @typedef {Exclude<keyof typeof USUAL, "name">} Switch */

export const preferences = { ...USUAL };
try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage is switched off, so choices last as long as the page.
}

colourSuits();

function colourSuits() {
  document.documentElement.classList.toggle("two-colours", !preferences.fourColours);
}

/** @param {Partial<typeof USUAL>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  colourSuits();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // As above.
  }
}
