// Having the room draw part of a page again.

/**
 * Null if the room could not be reached or refused, or if it sent us to its page for signing in.
 * @param {string} url
 * @param {AbortSignal | null} [signal]
 */
export async function fetchFragment(url, signal = null) {
  try {
    const response = await fetch(url, { signal, redirect: "manual" });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/** @param {string} html */
export function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * What a form would send, less its files.
 * @param {HTMLFormElement} form
 */
export function answersOf(form) {
  const answers = [...new FormData(form)].flatMap(([name, value]) =>
    typeof value === "string" ? [[name, value]] : [],
  );
  return new URLSearchParams(answers);
}
