// In a table too wide for the screen, the derived columns wait at its right edge until they are scrolled to.
import { layout, shown } from "./arrangement.js";
import { asText, sheet } from "./sheet.js";

// The rest of the room is for the columns that are typed in. On a laptop, half would show only names, and no number.
const MOST_SHARE = 0.5;
const LEAST_TYPING_WIDTH = 500;

/** By index in `shown.columns`: how far each pinned column stands from the edge, and those that found no room. */
export const pinning = { offsets: new Map(), first: -1, width: 0, outOfSight: [] };

const hasValues = (column) => [...sheet.rows.values()].some((row) => asText(row.cells[column.index]));

export function planPins(widths, room) {
  const total = (indexes) => indexes.reduce((sum, index) => sum + widths[index], 0);
  const upTo = (end) => [...widths.keys()].slice(0, end);
  // In a new game they are all blank, and would only hide what is still to be filled in.
  const wanted = shown.columns.some((column) => column.derived && hasValues(column));
  const derived = upTo().filter((index) => wanted && index >= layout.frozen && shown.columns[index].derived);
  const hidden = (index) => total(upTo(index + 1)) > room;
  const scrolling = room - total(upTo(layout.frozen));
  const spare = Math.min(scrolling * MOST_SHARE, scrolling - LEAST_TYPING_WIDTH);
  const fitting = (from) => derived.slice(from).filter((_, at) => total(derived.slice(from, from + at + 1)) <= spare);
  // The longest run of neighbours that fits.
  const run = derived.map((_, from) => fitting(from)).reduce((best, next) => (next.length > best.length ? next : best), []);
  const pinned = run.some(hidden) ? run : [];
  Object.assign(pinning, {
    offsets: new Map(pinned.map((index, at) => [index, total(pinned.slice(at + 1))])),
    first: pinned[0] ?? -1,
    width: total(pinned),
    outOfSight: derived.filter((index) => !pinned.includes(index) && (pinned.length > 0 || hidden(index))),
  });
}
