// How wide a column is until the designer resizes it.
import { asDisplay, sheet, shown, storedValue, targetFace, targetsOf, usualOf } from "./sheet.js";
import { sharedOut } from "./spare-width.js";

const WIDEST_COLUMN = 220;
const WIDEST_REFERENCE = 170;
const WIDEST_WHOLE_VALUE = 290;
const WIDEST_DERIVED_COLUMN = 340;
const WIDEST_TITLE_COLUMN = 480;
const FACE_WIDTH = 25;
const ROWS_MEASURED = 200;

const ruler = document.createElement("canvas").getContext("2d");

/** @type {{ stamp: string, rows: Row[] }} */
let measured = { stamp: "", rows: [] };

/** From both ends, since a curve has its widest numbers last. */
function measuredRows() {
  if (measured.stamp !== sheet.stamp) {
    const isAtAnEnd = (/** @type {number} */ at) => Math.min(at, sheet.rows.size - 1 - at) < ROWS_MEASURED / 2;
    measured = { stamp: sheet.stamp, rows: [...sheet.rows.values()].filter((_, at) => isAtAnEnd(at)) };
  }
  return measured.rows;
}

/** Of the columns that are shown. Room that is left goes to long texts, and to the keys beside references' names.
 * @param {Map<string, number>} chosen by the designer @param {number} room */
export function fittingWidths(chosen, room) {
  ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
  const needed = shown.columns.map((column) => chosen.get(column.id) ?? neededWidth(column));
  /** @param {number} at */
  function wanted(at) {
    const column = shown.columns[at];
    return chosen.get(column.id) ?? Math.min(WIDEST_TITLE_COLUMN, widthFor(column, asDisplay));
  }
  return sharedOut(needed, wanted, room);
}

/** @param {Column} column */
function neededWidth(column) {
  const mostIfDerived = column === shown.columns[0] ? WIDEST_TITLE_COLUMN : WIDEST_DERIVED_COLUMN;
  const most = column.derived ? mostIfDerived : column.inDigits ? WIDEST_WHOLE_VALUE : WIDEST_COLUMN;
  if (!column.refersTo) return Math.min(most, widthFor(column, asDisplay));
  return Math.min(column.isList ? WIDEST_WHOLE_VALUE : WIDEST_REFERENCE, widthFor(column, namesAlone));
}

/** @param {Column} column @param {Value} value */
const namesAlone = (column, value) =>
  targetsOf(column, value)
    .map(({ key, names }) => names?.[0] || key)
    .join(", ");

/** @param {Column} column */
const showsFaces = (column) =>
  measuredRows().some((row) => targetsOf(column, row.cells[column.index]).some(({ key }) => targetFace(column, key)));

/** @param {Column} column @param {typeof asDisplay} textOf */
function widthFor(column, textOf) {
  const texts = new Set(measuredRows().map((row) => textOf(column, row.cells[column.index])));
  const changed = Object.keys(sheet.usual).filter((uid) => usualOf(uid, column));
  for (const uid of changed.slice(-ROWS_MEASURED)) {
    const was = asDisplay(column, usualOf(uid, column)[0]) || gettext("empty");
    texts.add(`${was}    ${asDisplay(column, storedValue(uid, column))}`);
  }
  const isFreeText = !column.numeric && !column.isTick && !column.choices.length && !column.refersTo;
  const widths = [...texts, ...column.labels.values()].map((text) => ruler.measureText(text).width);
  const hasFaces = column.refersTo ? showsFaces(column) : column === shown.columns[0] && measuredRows()[0]?.face;
  const widest = column.isImage
    ? FACE_WIDTH * (column.isList ? 4 : 1)
    : Math.max(...widths, isFreeText ? 70 : 30) + (hasFaces ? FACE_WIDTH : 0);
  // A long heading takes two lines.
  const heading = ruler.measureText(column.label).width;
  const longestWord = Math.max(...column.label.split(" ").map((word) => ruler.measureText(word).width));
  const headingWidth = Math.max(longestWord, heading * 0.62) + (column.formula ? 50 : 32);
  return Math.ceil(Math.max(widest + (column.refersTo || column.choices.length ? 30 : 18), headingWidth));
}
