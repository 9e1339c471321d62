// One text box does all the typing. It lies unseen over the active cell and always has the focus, so that an input
// method composes in it from the very first key: focusing on that key would lose the first Korean syllable.

import { claimBlankRow, query } from "./arrangement.js";
import { config } from "./config.js";
import { closeOptions, highlightedOption, openOptions } from "./options.js";
import { baseOf, cellText, saveCells } from "./saving.js";
import { activeCell, selected } from "./selection.js";
import { emit, on, sheet, shown } from "./sheet.js";
import { cellElement, frame, scroller, scrollToCell } from "./view.js";

const TALLEST_PX = 160;
const PROSE_WIDTH_PX = 320;

export const input = document.getElementById("cell-input");
/** @type {OpenCell | null} */
let editing = null;
let composing = false;
let refocusing = false;

export const openCell = () => editing;
export const focusGrid = () => input.focus({ preventScroll: true });
export const isWritable = (/** @type {Column} */ column) => config.editable && !column.derived;

/** With `keepValue` the stored text is edited; without, what has just been typed replaces it.
 * @param {{ keepValue: boolean }} options */
export function beginEditing({ keepValue }) {
  const cell = activeCell();
  if (editing || !cell || !isWritable(cell.column)) return;
  const { uid, column } = cell;
  // The base is taken now: a colleague's edit that arrives during the typing must count as a conflict.
  editing = {
    uid,
    column,
    base: baseOf(uid, column),
    opening: keepValue ? cellText(uid, column) : null,
    arrowsMove: !keepValue,
  };
  sheet.editing = editing;
  if (keepValue) input.value = editing.opening;
  frame.classList.add("editing");
  scrollToCell(uid, cell.columnIndex);
  place();
  openOptions(column, keepValue ? roomForAnEntry(column, input.value) : input.value, pick);
}

/** What is picked for a cell that was only opened is added to a list, and replaces any other value.
 * @param {Column} column @param {string} text */
function roomForAnEntry({ isList, listForm: [, separator, closing] = ["", ", ", ""] }, text) {
  return isList && text ? text.slice(0, text.length - closing.length) + separator : "";
}

export function commitEditing({ toWholeSelection = false } = {}) {
  if (!editing) return;
  const chosen = highlightedOption();
  endComposition();
  const { uid, column, base, opening } = editing;
  const text = chosen ?? input.value;
  if (toWholeSelection && uid !== shown.blankUid) {
    const { uids, columns } = selected();
    saveCells(
      uids.flatMap((each) =>
        columns.map((to) => ({ uid: each, column: to, text, base: each === uid && to === column ? base : null })),
      ),
    );
  } else if (text !== opening && (text || uid !== shown.blankUid)) {
    const given = uid === shown.blankUid ? filteredReferences(claimBlankRow()) : [];
    saveCells([...given, { uid, column, text, base }]);
  }
  cancelEditing();
}

/** A row that is typed under the skills of one hero is that hero's.
 * @param {string} uid */
function filteredReferences(uid) {
  return sheet.columns
    .filter(({ name, refersTo, formula }) => refersTo && !formula && /^=./.test(query.filters.get(name) ?? ""))
    .map((column) => ({ uid, column, text: query.filters.get(column.name).slice(1) }));
}

export function cancelEditing() {
  editing = sheet.editing = null;
  input.value = "";
  frame.classList.remove("editing");
  closeOptions();
  emit("edit-ended");
}

/** @param {string} value */
function pick(value) {
  closeOptions();
  endComposition();
  input.value = value;
  commitEditing();
}

/** Otherwise the syllable being composed would carry over into the next cell. */
function endComposition() {
  if (!composing || document.activeElement !== input) return;
  refocusing = true;
  input.blur();
  focusGrid();
  refocusing = false;
}

function place() {
  const active = activeCell();
  const cell = active && cellElement(active.uid, active.columnIndex);
  if (!cell) return input.parentElement.classList.remove("on-its-cell");
  const [box, origin] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  const width =
    editing && !editing.column.numeric ? Math.max(box.width, editing.column.prose ? PROSE_WIDTH_PX : 140) : box.width;
  /** @param {number} offset @param {number} size @param {number} room */
  const within = (offset, size, room) => Math.max(0, Math.min(offset, room - size));
  // Not as custom properties of the frame: the browser would restyle every cell at each key.
  const left = within(box.left - origin.left, width, origin.width);
  const top = within(box.top - origin.top, box.height, origin.height);
  Object.assign(input.parentElement.style, { left: `${left}px`, top: `${top}px`, width: `${box.width}px` });
  const port = scroller.getBoundingClientRect();
  const middle = box.top + box.height / 2;
  const inSight = middle > port.top && middle < port.bottom && box.left >= port.left && box.right - 1 <= port.right;
  input.parentElement.classList.toggle("on-its-cell", inSight);
  Object.assign(input.style, { width: `${width}px`, height: `${box.height}px` });
  if (editing) input.style.height = `${Math.min(Math.max(box.height, input.scrollHeight), TALLEST_PX)}px`;
}

function typed() {
  if (!editing) beginEditing({ keepValue: false });
  else openOptions(editing.column, input.value, pick);
  if (editing) place();
  else input.value = "";
}

input.addEventListener("compositionstart", () => {
  composing = true;
  beginEditing({ keepValue: false });
});
input.addEventListener("compositionend", () => (composing = false));
input.addEventListener("input", typed);
// Going to another window, to look something up, leaves the cell open.
input.addEventListener("blur", () => !refocusing && document.hasFocus() && commitEditing());
scroller.addEventListener("scroll", () => (editing || activeCell()?.column.refersTo) && place());
scroller.addEventListener("focus", focusGrid);
on("painted", place);
// A column that has been deleted meanwhile keeps its name, so that the value is refused and not lost.
on("columns", () => {
  if (editing) editing.column = sheet.columns.find(({ id }) => id === editing.column.id) ?? editing.column;
});
addEventListener("beforeunload", (event) => editing && event.preventDefault());
