// Selecting, opening and ticking cells with the mouse.

import { toggleTicks } from "./commands.js";
import { beginEditing, commitEditing, focusGrid, isWritable } from "./editor.js";
import { openRow, openTarget } from "./links.js";
import { activeCell, extendTo, select, selectColumns, selectRows } from "./selection.js";
import { shown } from "./sheet.js";
import { columnIndexOf, frame, scroller } from "./view.js";

const CONTROL_WIDTH_PX = 20;
const EDGE_SCROLL_MS = 40;
/** @type {{ wholeRows: boolean, x: number, y: number, timer?: number, tick?: boolean } | null} While pressed. */
let drag = null;

/** @param {Element | null} node */
function placeOf(node) {
  const cell = node?.closest(".tabulator-cell");
  return cell && { cell, row: shown.rowIndex.get(cell.parentElement.dataset.uid), column: columnIndexOf(cell) };
}

frame.addEventListener("mousedown", (event) => {
  const heading = event.target.closest(".tabulator-col");
  const place = placeOf(event.target);
  if (event.button !== 0 || !(heading || place) || event.target.matches(".column-filter, .column-filter *")) return;
  event.preventDefault(); // The focus stays in the cell input.
  commitEditing();
  focusGrid();
  const key = (event.ctrlKey || event.metaKey) && event.target.closest(".target")?.dataset.key;
  if (key) openTarget(shown.columns[place.column], key);
  else if (!heading) pressCell(event, place);
  else if (!event.target.matches(".sort")) pressHeading(event, columnIndexOf(heading));
});

/** @param {MouseEvent} event @param {number} index */
function pressHeading({ shiftKey }, index) {
  if (index < 0) selectColumns(0, Infinity);
  else selectColumns(shiftKey && activeCell() ? activeCell().columnIndex : index, index);
}

/** @param {MouseEvent} event @param {{ cell: HTMLElement, row: number, column: number }} place */
function pressCell(event, { cell, row, column }) {
  const [{ clientX, clientY }, shiftKey] = [event, event.shiftKey && activeCell()];
  const wasActive = cell.dataset.state.includes("active");
  if (column < 0) selectRows(shiftKey ? activeCell().rowIndex : row, row);
  else (shiftKey ? extendTo : select)(row, column);
  drag = { wholeRows: column < 0, x: clientX, y: clientY };
  const pressed = shown.columns[column];
  if (!pressed || shiftKey || !isWritable(pressed)) return;
  const box = cell.getBoundingClientRect();
  if (pressed.isTick && Math.abs(clientX - box.left - box.width / 2) < CONTROL_WIDTH_PX / 2) {
    drag.tick = true;
  } else if (wasActive && cell.dataset.state.includes("list") && box.right - clientX < CONTROL_WIDTH_PX) {
    drag = null;
    beginEditing({ keepValue: true });
  }
}

/** Extends the selection to the pointer, scrolling while it is past an edge. */
function dragOn() {
  const port = scroller.getBoundingClientRect();
  const x = Math.max(port.left + 1, Math.min(drag.x, port.left + scroller.clientWidth - 2));
  const y = Math.max(port.top + 1, Math.min(drag.y, port.top + scroller.clientHeight - 2));
  scroller.scrollBy(drag.x - x, drag.y - y);
  const place = placeOf(document.elementFromPoint(x, y));
  if (!place) return;
  if (place.row !== activeCell().rowIndex || place.column !== activeCell().columnIndex) drag.tick = false;
  extendTo(place.row, drag.wholeRows ? Infinity : place.column);
}

document.addEventListener("mousemove", ({ clientX, clientY }) => {
  if (!drag) return;
  Object.assign(drag, { x: clientX, y: clientY, timer: drag.timer ?? setInterval(dragOn, EDGE_SCROLL_MS) });
  dragOn();
});
document.addEventListener("mouseup", () => {
  if (drag?.tick) toggleTicks();
  clearInterval(drag?.timer);
  drag = null;
});
frame.addEventListener("dblclick", ({ target }) => {
  const place = placeOf(target);
  if (place?.column < 0) openRow(shown.uids[place.row]);
  else if (place && !shown.columns[place.column].isTick) beginEditing({ keepValue: true });
});
