// Counts, lists and times, as a screen writes them.

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string[]} items as "a, b and c" */
export function listed(items) {
  return new Intl.ListFormat("en-AU").format(items);
}

/** @param {number} ms since the epoch */
export function timeOfDay(ms) {
  return new Date(ms).toLocaleTimeString([], { timeStyle: "short" });
}

/** @param {number} ms left, if any */
export function countdown(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
