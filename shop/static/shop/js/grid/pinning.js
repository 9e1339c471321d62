// In a table too wide for the screen, the derived columns wait at its right edge until they are scrolled to.
import { asText, sheet, shown } from "./sheet.js";

// The rest of the room is for the columns that are typed in. On a laptop, half would show only names, and no number.
const MOST_SHARE = 0.5;
const LEAST_TYPING_WIDTH = 500;

/** @type {Pinning} By index in `shown.columns`: each pinned column's way to the edge, and those with no room. */
export const pinning = { offsets: new Map(), first: -1, width: 0, outOfSight: [] };

/** @param {Column} column */
const hasValues = (column) => [...sheet.rows.values()].some((row) => asText(row.cells[column.index]));

/** @param {number[]} widths @param {number} room @param {number} frozen */
export function planPins(widths, room, frozen) {
  const total = (/** @type {number[]} */ indexes) => indexes.reduce((sum, index) => sum + widths[index], 0);
  const upTo = (end = widths.length) => [...widths.keys()].slice(0, end);
  // In a new game they are all blank, and would only hide what is still to be filled in.
  const wanted = shown.columns.some((column) => column.derived && hasValues(column));
  const derived = upTo().filter((index) => wanted && index >= frozen && shown.columns[index].derived);
  const hidden = (/** @type {number} */ index) => total(upTo(index + 1)) > room;
  const scrolling = room - total(upTo(frozen));
  const spare = Math.min(scrolling * MOST_SHARE, scrolling - LEAST_TYPING_WIDTH);
  /** @param {number} from */
  const fitting = (from) => derived.slice(from).filter((_, at) => total(derived.slice(from, from + at + 1)) <= spare);
  // The longest run of neighbours that fits.
  const run = derived
    .map((_, from) => fitting(from))
    .reduce((best, next) => (next.length > best.length ? next : best), []);
  const pinned = run.some(hidden) ? run : [];
  Object.assign(pinning, {
    offsets: new Map(pinned.map((index, at) => [index, total(pinned.slice(at + 1))])),
    first: pinned[0] ?? -1,
    width: total(pinned),
    outOfSight: derived.filter((index) => !pinned.includes(index) && (pinned.length > 0 || hidden(index))),
  });
}
