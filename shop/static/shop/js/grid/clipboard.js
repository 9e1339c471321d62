// Copy, cut and paste of ranges.
import { clearCells, withinLimit } from "./commands.js";
import { config } from "./config.js";
import { input, openCell } from "./editor.js";
import { openFormula } from "./formula-editor.js";
import { pasteBlock } from "./paste.js";
import { cellText } from "./saving.js";
import { activeCell, selected } from "./selection.js";
import { largeIn, storedValue } from "./sheet.js";
import { isFromGrid, parseTsv, toHtml, toTsv } from "./tsv.js";

/** As a number, a long one would lose digits there.
 * @param {string} uid @param {Column} column */
const fitsSpreadsheet = (uid, column) =>
  column.numeric && !column.inDigits && !largeIn(column, storedValue(uid, column));

/** @param {ClipboardEvent} event */
function copy(event) {
  if (openCell()) return;
  event.preventDefault();
  const { uids, columns } = selected();
  const rows = uids.map((uid) =>
    columns.map((column) => ({ text: cellText(uid, column), numeric: fitsSpreadsheet(uid, column) })),
  );
  event.clipboardData.setData("text/plain", toTsv(rows));
  event.clipboardData.setData("text/html", toHtml(rows));
  if (event.type === "cut" && config.editable) clearCells();
}

/** @param {ClipboardEvent} event */
function paste(event) {
  if (openCell()) return;
  event.preventDefault();
  const [text, html] = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
  if (!config.editable || !activeCell() || !text || !withinLimit(roughCellCount(text))) return;
  const { column } = activeCell();
  if (column.computable && !column.takesAnyText && /^=[^\t\n]+$/.test(text.trim()))
    return openFormula(column, text.trim().slice(1));
  pasteBlock(parseTsv(text, html), { fromGrid: isFromGrid(html) });
}

/** Never more than the text holds. It turns a huge paste away before it is parsed.
 * @param {string} text */
const roughCellCount = (text) => (text.includes('"') ? 0 : text.trimEnd().split(/[\t\n]/, config.mostCells + 1).length);

input.addEventListener("copy", copy);
input.addEventListener("cut", copy);
input.addEventListener("paste", paste);
// Safari offers Copy without selected text only when this is cancelled.
for (const name of ["beforecopy", "beforecut"])
  input.addEventListener(name, (event) => openCell() || event.preventDefault());
