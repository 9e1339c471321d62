// Stretches of days from the timeline's first midnight, as [start, end].

const DAY_MS = 86400000;

/** @param {string} text @returns {[number, number]} */
export function readSpan(text) {
  const [start, end] = text.split(" ").map(Number);
  return [start, end];
}

/** By how many days the start and the end go. An end that is dragged stays on its side of the other.
 * @param {[number, number]} span @param {string | undefined} edge @param {number} days
 * @returns {[number, number]} */
export function shiftOf([start, end], edge, days) {
  const spare = Math.max(Math.ceil(end - start) - 1, 0);
  if (edge === "starts") return [Math.min(days, spare), 0];
  return edge === "ends" ? [0, Math.max(days, -spare) || 0] : [days, days];
}

/** @param {string} first A date such as 2027-01-04. @param {number} day */
export function timeAt(first, day) {
  const minutes = Math.round((day * DAY_MS) / 60000);
  return new Date(Date.parse(first) + minutes * 60000).toISOString().slice(0, 16).replace("T", " ");
}
