// Excel's keys.
import { shortcutLetter } from "../dom.js";
import { openBulk } from "./bulk.js";
import { findColumn } from "./column-menu.js";
import * as commands from "./commands.js";
import { config } from "./config.js";
import { beginEditing, cancelEditing, commitEditing, input, isWritable, openCell } from "./editor.js";
import { openActiveCell, openRow } from "./links.js";
import { moveHighlight, optionsAreOpen } from "./options.js";
import { activeCell, bounds, extendTo, movingCorner, select, selectColumns, selectRows } from "./selection.js";
import { rowCount, shown } from "./sheet.js";
import { redo, undo } from "./undo.js";
import { ROW_HEIGHT, scroller, scrollToCell } from "./view.js";

/** @type {Record<string, [down: number, right: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// After Tab, Tab, Enter, typing goes on under the cell where it began.
/** @type {{ start: number, uid: string, columnIndex: number } | null} */
let tabRun = null;
let escaped = false;

/** @param {number} row @param {number} column */
function moveTo(row, column, extend = false) {
  (extend ? extendTo : select)(row, column);
  scrollToCell(movingCorner().uid, movingCorner().column);
}

/** @param {KeyboardEvent} event */
function navigate(event) {
  const { rowIndex, columnIndex } = activeCell();
  const { row, column } = event.shiftKey ? movingCorner() : { row: rowIndex, column: columnIndex };
  const far = event.ctrlKey || event.metaKey;
  const page = Math.floor(scroller.clientHeight / ROW_HEIGHT) - 1;
  const [down, right] = ARROWS[event.key] ?? [0, 0];
  const lastRow = Math.max(rowCount() - 1, row);
  const [toRow, toColumn] =
    {
      Home: [far ? 0 : row, 0],
      End: [far ? lastRow : row, Infinity],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
    }[event.key] ??
    (far ? [[0, row, lastRow][down + 1], [0, column, Infinity][right + 1]] : [row + down, column + right]);
  moveTo(toRow, toColumn, event.shiftKey);
}

/** False at either end of the grid, where Tab leaves it.
 * @param {boolean} backwards */
function tab(backwards) {
  const { rowIndex, columnIndex } = activeCell();
  const width = shown.columns.length;
  const next = rowIndex * width + columnIndex + (backwards ? -1 : 1);
  if (next < 0 || next >= shown.uids.length * width) return false;
  const start = continuesTabRun() ? tabRun.start : columnIndex;
  moveTo(Math.floor(next / width), next % width);
  tabRun = { start, uid: activeCell().uid, columnIndex: activeCell().columnIndex };
  return true;
}

const continuesTabRun = () => tabRun?.uid === activeCell().uid && tabRun.columnIndex === activeCell().columnIndex;

/** @param {boolean} upwards */
function enter(upwards) {
  const { rowIndex, columnIndex } = activeCell();
  moveTo(rowIndex + (upwards ? -1 : 1), continuesTabRun() ? tabRun.start : columnIndex);
  tabRun = null;
}

/** These return whether the key was used.
 * @param {KeyboardEvent} event */
function whileEditing(event) {
  const { key, shiftKey, altKey } = event;
  if (key === "Escape") cancelEditing();
  else if (key === "F2") openCell().arrowsMove = !openCell().arrowsMove;
  else if (key === "Enter" && altKey) document.execCommand("insertText", false, "\n");
  else if (key === "Enter" && (event.ctrlKey || event.metaKey)) commitEditing({ toWholeSelection: true });
  else if (optionsAreOpen() && ARROWS[key]?.[0]) moveHighlight(ARROWS[key][0]);
  else if (key === "Enter" || key === "Tab" || (ARROWS[key] && openCell().arrowsMove && !shiftKey)) {
    commitEditing();
    return Boolean(activeCell()) && whileSelecting(event);
  } else return false;
  return true;
}

/** @param {KeyboardEvent} event */
function whileSelecting(event) {
  const { key, shiftKey, altKey } = event;
  const control = event.ctrlKey || event.metaKey;
  const [{ column }, { top, bottom, left, right }] = [activeCell(), bounds()];
  if (key === "Tab") return !escaped && tab(shiftKey);
  if (key === "Enter" && altKey) shiftKey ? openRow() : openActiveCell();
  else if (key === "Enter") enter(shiftKey);
  else if (altKey && shiftKey && ARROWS[key]?.[0]) commands.moveRows(ARROWS[key][0]);
  else if (key === "F2" || (key === "ArrowDown" && altKey)) beginEditing({ keepValue: true });
  else if (!altKey && (ARROWS[key] || ["Home", "End", "PageUp", "PageDown"].includes(key))) navigate(event);
  else if (key === " " && control) selectColumns(left, right);
  else if (key === " " && shiftKey) selectRows(top, bottom);
  else if (key === " " && column.isTick && isWritable(column)) commands.toggleTicks();
  else if (key === "Delete" || key === "Backspace") {
    if (control ? config.growable : config.editable) (control ? commands.deleteRows : commands.clearCells)();
  } else if (shortcutLetter(event) === "a") selectColumns(0, Infinity);
  else return false;
  return true;
}

/** @param {KeyboardEvent} event */
function withNoSelection({ key }) {
  if (!ARROWS[key] || !shown.uids.length) return false;
  moveTo(0, 0);
  return true;
}

/** The scroller hands the focus to the cell input, so Shift+Tab would never get past it. */
function stepOverScroller() {
  scroller.tabIndex = -1;
  setTimeout(() => (scroller.tabIndex = 0));
}

input.addEventListener("keydown", (event) => {
  if (event.key === "Shift") return;
  const wasEditing = Boolean(openCell());
  const handle = wasEditing ? whileEditing : activeCell() ? whileSelecting : withNoSelection;
  if (handle(event)) event.preventDefault();
  else if (event.key === "Tab") stepOverScroller();
  escaped = event.key === "Escape" && !wasEditing;
});

// These work wherever the focus is, but for text boxes, which have an undo of their own.
document.addEventListener("keydown", (event) => {
  const typing = event.target === input ? openCell() : event.target.matches("input, textarea, select");
  if (typing || document.querySelector("dialog[open]")) return;
  const editing = {
    z: event.shiftKey ? redo : undo,
    y: redo,
    d: commands.fillDown,
    b: openBulk,
    i: commands.insertRows,
  };
  /** @type {Record<string, () => void>} */
  const shortcuts = {
    f: () => document.getElementById("grid-search").select(),
    g: findColumn,
    ...(config.editable && editing),
  };
  const command = shortcuts[shortcutLetter(event)];
  if (!command) return;
  event.preventDefault();
  command();
});
