// Starts the grid, and ties it to the toolbar, the address and the panels around it.

import { currentStamp } from "../live.js";
import { arrangeRows, query, rememberInAddress, showRows } from "./arrangement.js";
import "./banner.js";
import { openBulk } from "./bulk.js";
import "./clipboard.js";
import { toggleChart } from "./column-chart.js";
import { showColumn } from "./column-layout.js";
import { showAllColumns, showFoundColumns } from "./column-menu.js";
import * as commands from "./commands.js";
import { config } from "./config.js";
import { focusGrid, input } from "./editor.js";
import { openFormula } from "./formula-editor.js";
import { filterSoon } from "./headers.js";
import "./keyboard.js";
import { openRow } from "./links.js";
import "./mouse.js";
import { followFormulas } from "./overrides.js";
import { catchUp, cellText } from "./saving.js";
import { activeCell, select } from "./selection.js";
import { columnNamed, on, once, rowTitle, sheet, shown } from "./sheet.js";
import "./status.js";
import "./table-changes.js";
import { redo, undo } from "./undo.js";
import { drawColumns, frame, scrollToCell } from "./view.js";

// An own table has no charts of its own to show there, so it starts with the room for its columns.
const SIDE_HIDDEN_KEY = config.ordered ? "shopsmith.own-side-hidden" : "shopsmith.side-hidden";
const SETTLE_MS = 120;
const address = new URLSearchParams(location.search);
const side = document.getElementById("table-side");
const search = document.getElementById("grid-search");
/** @param {string} command @param {boolean} state */
const pressed = (command, state) => (document.querySelector(`[data-command="${command}"]`).ariaPressed = String(state));

/** @param {boolean} visible */
function showFilters(visible) {
  frame.classList.toggle("filtering", visible);
  pressed("filters", visible);
}

/** @type {Record<string, Function>} */
const toolbar = {
  ...commands,
  undo,
  redo,
  bulk: openBulk,
  formula: () => openFormula(),
  followFormulas,
  chart: toggleChart,
  openRow,
  showAllColumns,
  showFoundColumns,
  moveUp: () => commands.moveRows(-1),
  moveDown: () => commands.moveRows(1),
  side() {
    side.hidden = !side.hidden;
    localStorage.setItem(SIDE_HIDDEN_KEY, String(side.hidden));
  },
  marked() {
    query.marked = !query.marked;
    pressed("marked", query.marked);
    arrangeRows();
  },
  filters() {
    showFilters(!frame.classList.contains("filtering"));
    // A filter that cannot be seen would hide rows for no visible reason.
    query.filters.clear();
    drawColumns();
    arrangeRows();
  },
};

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-command]");
  const command = button?.dataset.command;
  if (!command) return;
  focusGrid();
  if (!sheet.stamp) await new Promise((resolve) => document.addEventListener("grid-loaded", resolve));
  toolbar[command](...(button.dataset.post ? [button] : []));
});
search.addEventListener("input", () => {
  query.search = search.value;
  filterSoon();
});
for (const box of [search, document.getElementById("grid-reason")]) {
  box?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (box === search) arrangeRows();
    focusGrid();
  });
}
document.body.addEventListener("draft-changed", () => currentStamp() === sheet.stamp || catchUp());
document.addEventListener("draft-saved", focusGrid);
// The button that opened the sign-in has gone, and the focus with it.
document.body.addEventListener("access-restored", () => {
  if (document.activeElement.matches("body, #access-bar *")) focusGrid();
});

let settleTimer = 0;
function announceActiveCell() {
  const { uid = "", column } = activeCell() ?? {};
  const fields = document.getElementById("active-cell").elements;
  if (column) input.ariaLabel = `${rowTitle(uid)} ${column.label}: ${cellText(uid, column)}`;
  const [otherRow, otherColumn] = [fields.row.value !== uid, fields.column.value !== column?.name];
  if (!otherRow && !otherColumn) return;
  [fields.row.value, fields.column.value] = [uid, column?.name];
  rememberInAddress([
    ["row", sheet.rows.has(uid) && uid],
    ["column", column?.name],
  ]);
  document.body.dispatchEvent(new Event("cell-selected"));
  if (otherRow) document.body.dispatchEvent(new Event("row-selected"));
}
on("selection", () => {
  clearTimeout(settleTimer);
  settleTimer = setTimeout(announceActiveCell, SETTLE_MS);
});
// At once: an address that pairs the new filters with a row that they hide would show that row on a reload.
on("rearranged", () => activeCell() && announceActiveCell());

// The panel grows to hold its text but does not shrink again, so that the grid does not jump from cell to cell.
const details = document.getElementById("cell-details");
details.addEventListener("htmx:afterSwap", () => (details.style.minHeight = `${details.offsetHeight}px`));

function selectLinkedCell() {
  const [uid, name] = [address.get("row"), address.get("column")];
  if (uid && !sheet.rows.has(uid)) {
    // With nothing selected, what is typed for the missing row cannot land in another.
    const notice = document.getElementById("grid-row-gone");
    notice.hidden = false;
    return on("selection", () => (notice.hidden = true));
  }
  showColumn(name);
  if (uid) showRows([uid]);
  // A link to a column with no row points at a row that is missing, so the blank row is the place.
  const isWholeColumn = address.has("formula") || address.has("whole");
  const row = shown.rowIndex.get(uid ?? (name && !isWholeColumn && shown.blankUid)) ?? 0;
  // A filter may fill in the first cells of that row.
  select(
    row,
    uid || isWholeColumn || query.filters.size ? shown.columns.findIndex((column) => column.name === name) : 0,
  );
  scrollToCell(activeCell()?.uid, activeCell()?.columnIndex);
}

if (config.takesImages) import("./image-drops.js");
side.hidden = JSON.parse(localStorage.getItem(SIDE_HIDDEN_KEY)) ?? !config.opensSide;
search.value = query.search;
pressed("marked", query.marked);
showFilters(query.filters.size > 0);
catchUp();
while (!sheet.stamp) await once("painted");
await new Promise((resolve) => setTimeout(resolve));
selectLinkedCell();
if (document.activeElement === document.body) focusGrid();
if (address.has("formula")) openFormula(columnNamed(address.get("column")));
rememberInAddress([
  ["formula", null],
  ["whole", null],
]);
document.dispatchEvent(new Event("grid-loaded"));
