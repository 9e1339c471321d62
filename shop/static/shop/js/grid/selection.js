// The selected range. Its corners are a uid and a column name, so it stays on its rows whatever moves around them.
import { emit, on, rowCount, shown } from "./sheet.js";

/** @type {Corner | null} */
let anchor = null;
/** @type {Corner | null} */
let corner = null;

/** @param {number} index @param {number} length */
const clamp = (index, length) => Math.max(0, Math.min(index, length - 1));

/** @param {number} row @param {number} column */
function at(row, column) {
  const place = { row: clamp(row, shown.uids.length), column: clamp(column, shown.columns.length) };
  return { ...place, uid: shown.uids[place.row], name: shown.columns[place.column].name };
}

/** @param {Corner} place */
function refound(place) {
  const column = shown.columns.findIndex(({ name }) => name === place.name);
  return at(shown.rowIndex.get(place.uid) ?? place.row, column < 0 ? place.column : column);
}

/** The cell that typing goes to, or null in a table with no rows on screen. */
export function activeCell() {
  return anchor?.uid
    ? { uid: anchor.uid, column: shown.columns[anchor.column], rowIndex: anchor.row, columnIndex: anchor.column }
    : null;
}

export const movingCorner = () => corner;

export function bounds() {
  if (!activeCell()) return { top: 0, bottom: -1, left: 0, right: -1 };
  return {
    top: Math.min(anchor.row, corner.row),
    bottom: Math.max(anchor.row, corner.row),
    left: Math.min(anchor.column, corner.column),
    right: Math.max(anchor.column, corner.column),
  };
}

/** The selected rows, without the blank one, and columns. */
export function selected() {
  const { top, bottom, left, right } = bounds();
  return {
    uids: shown.uids.slice(top, Math.min(bottom + 1, rowCount())),
    columns: shown.columns.slice(left, right + 1),
  };
}

/** @param {number} row @param {number} column */
export function select(row, column, toRow = row, toColumn = column) {
  [anchor, corner] = [at(row, column), at(toRow, toColumn)];
  emit("selection");
}

/** @param {number} row @param {number} column */
export const extendTo = (row, column) => select(anchor.row, anchor.column, row, column);
/** @param {number} first @param {number} last */
export const selectRows = (first, last) => select(first, 0, last, Infinity);
/** @param {number} first @param {number} last */
export const selectColumns = (first, last) => select(0, first, rowCount() - 1, last);

function follow() {
  if (!anchor) return;
  [anchor, corner] = [refound(anchor), refound(corner)];
  emit("selection");
}

on("rows-listed", follow);
on("columns-arranged", follow);
// The rows between two corners are other rows after a sort.
on("rearranged", () => anchor && select(anchor.row, anchor.column));
