// Draws the sheet. Tabulator has the headings, and scrolls through the rows; their cells are made and painted here.

import { paintBesideUsual, paintCell, paintFaces, paintTargets } from "./cell-paint.js";
import { frozenCount, layout, saveLayout } from "./column-layout.js";
import { fittingWidths } from "./column-widths.js";
import { slotsFor } from "./column-window.js";
import { columnHeader } from "./headers.js";
import { pinning, planPins } from "./pinning.js";
import { cellsOf, classOf, NUMBER_WIDTH } from "./row-cells.js";
import { hasUnsaved, unsavedCell } from "./saving.js";
import { activeCell, bounds } from "./selection.js";
import {
  asDisplay,
  cellKey,
  emit,
  imagesIn,
  inFull,
  isOverridden,
  on,
  sheet,
  shown,
  targetFace,
  targetsOf,
  usualOf,
} from "./sheet.js";

export const ROW_HEIGHT = 26;
const SCROLL_BAR_WIDTH = 20;
const MOST_FROZEN_SHARE = 0.7;

let listed = false;
let frozen = 1;
/** @type {number[]} */
let widths = [];
/** @type {RowPlan} */
let plan = { columns: [], frozen, slots: [], width: 0 };

export const frame = document.getElementById("grid-frame");
const table = new Tabulator("#grid", {
  index: "uid",
  height: "100%",
  rowHeight: ROW_HEIGHT,
  keybindings: false,
  selectableRows: false,
  placeholder: () => (listed ? gettext("No row matches.") : "…"),
  columnDefaults: { headerSort: false, resizable: "header", minWidth: 40 },
  rowFormatter: (row) => {
    row.getElement().dataset.uid = row.getData().uid;
    paintRow(row.getElement(), bounds());
  },
});
await new Promise((resolve) => table.on("tableBuilt", () => resolve(null)));
// Its own way of drawing only some columns cannot freeze or pin any.
Object.assign(table.columnManager, { generateCells: () => /** @type {never[]} */ ([]) });
export const scroller = frame.querySelector(".tabulator-tableholder");
// A grid may own only rows and groups of rows, and the scroller, which takes the focus, stands between.
scroller.role = "rowgroup";
scroller.querySelector(".tabulator-table").removeAttribute("role");
table.element.removeAttribute("aria-owns");

const fitted = () => fittingWidths(new Map(layout.widths), frame.clientWidth - NUMBER_WIDTH - SCROLL_BAR_WIDTH);

export function drawColumns() {
  widths = fitted();
  frozen = frozenCount();
  // A long key must leave room to type in.
  const isTooWide = () => widths.slice(0, frozen).reduce((a, b) => a + b) > frame.clientWidth * MOST_FROZEN_SHARE;
  while (layout.frozen === null && frozen > 1 && isTooWide()) frozen -= 1;
  planCells();
  // A colleague's new formula or column must not carry the view off.
  const { scrollLeft } = scroller;
  table.setColumns([
    {
      field: "number",
      title: "",
      width: NUMBER_WIDTH,
      frozen: true,
      resizable: false,
      cssClass: "row-number",
      titleFormatter: () => "#",
    },
    ...shown.columns.map(
      /** @returns {ColumnDefinition} */ (column, index) => ({
        field: `c${index}`,
        title: "",
        width: widths[index],
        frozen: index < frozen,
        cssClass: classOf(column),
        titleFormatter: () => columnHeader(column),
      }),
    ),
  ]);
  pin();
  scroller.scrollLeft = scrollLeft;
}

/** Only those that need another width, since drawing all of a wide table again takes long. */
function refitColumns() {
  const fitting = fitted();
  for (const [index, drawn] of table.getColumns().slice(1).entries()) {
    const width = fitting[index];
    if (width && width !== widths[index]) drawn.setWidth(width);
  }
  pin();
}

function pin() {
  const [numbers, ...columns] = table.getColumns();
  if (!numbers) return;
  widths = columns.map((column) => column.getWidth());
  planPins(widths, scroller.clientWidth - NUMBER_WIDTH, frozen);
  planCells();
  for (const [index, column] of columns.entries()) placePin(column.getElement(), index);
  paint();
}

/** Whether the rows need other cells than they have. */
function planCells() {
  const staysInView = (/** @type {number} */ index) => index < frozen || pinning.offsets.has(index);
  const slots = slotsFor(widths, staysInView, scroller.scrollLeft, scroller.clientWidth);
  const width = widths.reduce((a, b) => a + b, 0);
  const isSame = plan.columns === shown.columns && plan.frozen === frozen && plan.width === width;
  if (isSame && JSON.stringify(slots) === JSON.stringify(plan.slots)) return false;
  plan = { columns: shown.columns, frozen, slots, width };
  return true;
}

/** @param {HTMLElement} node @param {number} index */
function placePin(node, index) {
  const offset = pinning.offsets.get(index);
  const right = offset === undefined ? "" : `${offset}px`;
  if (node.style.right !== right) node.style.right = right;
  node.classList.toggle("pinned", offset !== undefined);
  node.classList.toggle("first-pinned", index === pinning.first);
}

/** The index in `shown.columns` of a cell or heading; -1 for the row numbers.
 * @param {HTMLElement} node */
export function columnIndexOf(node) {
  const field = node.getAttribute("tabulator-field");
  return field === "number" ? -1 : Number(field.slice(1));
}

/** @param {string} uid @param {number} columnIndex */
export function cellElement(uid, columnIndex) {
  return scroller.querySelector(`[data-uid="${uid}"] > [tabulator-field="c${columnIndex}"]`);
}

// The cell that was last scrolled to, until the designer scrolls. It stays in view when a panel takes some of the room.
/** @type {[uid: string, columnIndex: number] | null} */
let sought = null;
for (const name of ["wheel", "pointerdown"]) scroller.addEventListener(name, () => (sought = null), { passive: true });

/** @param {string} uid @param {number} columnIndex */
export function scrollToCell(uid, columnIndex) {
  if (!shown.rowIndex.has(uid)) return;
  sought = [uid, columnIndex];
  if (!plan.slots.some(({ index }) => index === columnIndex)) {
    scroller.scrollLeft = widths.slice(0, columnIndex).reduce((a, b) => a + b, 0) - scroller.clientWidth / 2;
    if (planCells()) paint();
  }
  if (!cellElement(uid, columnIndex)) table.scrollToRow(uid, "center", true);
  const cell = cellElement(uid, columnIndex);
  if (!cell) return;
  const [box, port] = [cell.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollTop += Math.min(0, box.top - port.top) || Math.max(0, box.bottom - port.top - scroller.clientHeight);
  if (cell.classList.contains("tabulator-frozen")) return;
  const frozenEdge = [...cell.parentElement.querySelectorAll(".tabulator-cell.tabulator-frozen")]
    .at(-1)
    .getBoundingClientRect().right;
  // Where a pinned cell is drawn says nothing of its place, and its neighbours may lie under it.
  if (pinning.offsets.has(columnIndex) && box.left >= frozenEdge) return;
  const rightEdge = port.left + scroller.clientWidth - (columnIndex < pinning.first ? pinning.width : 0);
  scroller.scrollLeft += Math.min(0, box.left - frozenEdge) || Math.max(0, box.right - rightEdge);
}

/** @param {HTMLElement} node @param {Bounds} selection */
function paintRow(node, { top, bottom, left, right }) {
  const { uid } = node.dataset;
  const [row, rowIndex, active] = [sheet.rows.get(uid), shown.rowIndex.get(uid), activeCell()];
  const rowSelected = rowIndex >= top && rowIndex <= bottom;
  const note = sheet.rowNotes[uid];
  const holdsUnsaved = row && hasUnsaved(uid);
  for (const [index, cell] of cellsOf(node, plan)) {
    const column = plan.columns[index];
    if (!column) {
      paintCell(cell, row ? String(rowIndex + 1) : "+", [rowSelected && "selected", note && "noted"], note);
      continue;
    }
    if (column.derived) placePin(cell, index);
    const unsaved = holdsUnsaved && unsavedCell(uid, column.name);
    const usual = usualOf(uid, column);
    const marks = [
      rowSelected && index >= left && index <= right && "selected",
      uid === active?.uid && index === active.columnIndex && "active",
      (column.choices.length || column.refersTo) && "list",
      usual && (usual[1] ? "changed" : "followed"),
      column.formula && (isOverridden(uid, column) && !usual?.[1] ? "overridden" : "computed"),
      uid === active?.uid && active.column.inputs?.includes(column.name) && "input",
      sheet.marks.get(cellKey(uid, column.name)),
      row?.unconfirmed.includes(column.name) && "unconfirmed",
      unsaved && (unsaved.waiting ? "unsaved" : "saving"),
      unsaved?.problem && (row.local && !unsaved.text ? "needed" : "bad"),
    ];
    const value = row?.cells[column.index];
    if (unsaved) paintCell(cell, unsaved.text, marks, unsaved.problem);
    else if (column.isImage) paintFaces(cell, imagesIn(value), "", marks);
    else if (usual) paintBesideUsual(cell, asDisplay(column, value), asDisplay(column, usual[0]), marks, usual[1]);
    else if (column.refersTo)
      paintTargets(
        cell,
        targetsOf(column, value).map((each) => ({ ...each, face: targetFace(column, each.key) })),
        marks,
      );
    else if (index === 0 && row?.face) paintFaces(cell, [row.face], asDisplay(column, value), marks);
    else paintCell(cell, asDisplay(column, value), marks, inFull(column, value));
  }
}

function paint() {
  const range = bounds();
  for (const node of scroller.querySelectorAll(".tabulator-row[data-uid]")) paintRow(node, range);
  emit("painted");
}

let paintDue = false;
function paintSoon() {
  if (paintDue) return;
  paintDue = true;
  queueMicrotask(() => {
    paintDue = false;
    paint();
  });
}

// Tabulator puts rows that have scrolled away back as it left them.
new MutationObserver((records) => {
  const range = bounds();
  for (const node of records.flatMap((record) => [...record.addedNodes]))
    if (node instanceof HTMLElement && node.dataset.uid && node.isConnected) paintRow(node, range);
}).observe(scroller.querySelector(".tabulator-table"), { childList: true });

scroller.addEventListener("scroll", () => planCells() && paint(), { passive: true });
table.on("columnResized", (resized) => {
  const { id } = shown.columns[columnIndexOf(resized.getElement())];
  layout.widths = [...new Map([...layout.widths, [id, resized.getWidth()]])];
  saveLayout();
  pin();
});
new ResizeObserver(() => {
  pin();
  if (sought) scrollToCell(...sought);
}).observe(scroller);
on("rearranged", () => (sought = null));
on("columns-arranged", drawColumns);
on("usual-values", refitColumns);
on("rows-listed", () => {
  listed = true;
  table.replaceData(shown.uids.map((uid) => ({ uid }))).then(paintSoon);
});
on("rows", () => queueMicrotask(pin));
on("repaint", paintSoon);
on("selection", paintSoon);
