// Chips are whole numbers of the smallest unit. Decimals exist only here, where text is read and written.

/**
 * @param {{sign: {decimals?: number}}} table
 * @param {number} amount
 */
export function chips({ sign: { decimals = 0 } }, amount) {
  const digits = String(amount).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return digits.slice(0, point).replace(/\B(?=(\d{3})+$)/g, ",") + (decimals ? `.${digits.slice(point)}` : "");
}

// These follow inputs/amounts.py, and a test holds the two together.
const MOST = 10n ** 12n;
const LONGEST = 40;
const AMOUNT = /^(?:(?:a|au|nz|us)?\$|[€£¥])? ?([0-9.,][0-9.,' ]*?) ?([km]?) ?[$€£¥]?$/;
const WITH_POINT = /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*)(?:\.(\d+))?$/;
const WITH_COMMA = /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d{1,2}))?$/;
const POINT_OR_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

/**
 * Read "1200", "$1,200", "1.2k", "12.50" or "12,50". Nothing is rounded or guessed at: anything else gives `null`.
 * @param {string} text
 * @param {number} [decimals]
 */
export function parseChips(text, decimals = 0) {
  // This is read at every key, so "12." is 12 on its way to 12.50.
  const typed = text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(\d)\.$/, "$1");
  const [, digits = "", scale = ""] = AMOUNT.exec(typed.toLowerCase()) ?? [];
  const number = WITH_POINT.exec(digits) ?? WITH_COMMA.exec(digits);
  if (!digits || !number || typed.length > LONGEST) return null;
  // With three decimals, that is how the table itself writes amounts.
  if (!scale && decimals !== 3 && POINT_OR_THOUSANDS.test(digits)) return null;
  const [, whole = "", , part = ""] = number;
  const scaled = BigInt(whole.replace(/\D/g, "") + part) * ({ k: 1000n, m: 1000000n }[scale] ?? 1n);
  const [divisor, unit] = [10n ** BigInt(part.length), 10n ** BigInt(decimals)];
  const units = Number((scaled * unit) / divisor);
  return scaled > MOST * divisor || (scaled * unit) % divisor || !Number.isSafeInteger(units) ? null : units;
}
