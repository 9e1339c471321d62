// Copy, cut and paste of ranges.
import { fill, toast } from "../dom.js";
import { claimBlankRow, rowCount, shown } from "./arrangement.js";
import { clearCells, withinLimit } from "./commands.js";
import { showRefusal } from "./dialogs.js";
import { input, openCell } from "./editor.js";
import { cellText, saveCells } from "./saving.js";
import { bounds, select, selected } from "./selection.js";
import { config } from "./sheet.js";
import { parseTsv, toHtml, toTsv } from "./tsv.js";

function copy(event) {
  if (openCell()) return;
  event.preventDefault();
  const { uids, columns } = selected();
  const rows = uids.map((uid) => columns.map((column) => ({ text: cellText(uid, column), numeric: column.numeric })));
  event.clipboardData.setData("text/plain", toTsv(rows));
  event.clipboardData.setData("text/html", toHtml(rows));
  if (event.type === "cut" && config.editable) clearCells();
}

function paste(event) {
  if (openCell()) return;
  event.preventDefault();
  const text = event.clipboardData.getData("text/plain");
  if (!config.editable || !text || !withinLimit(roughCellCount(text))) return;
  const { top, left, bottom, right } = bounds();
  const block = tiled(withoutEmptyOverhang(parseTsv(text), top, left), Math.min(bottom + 1, rowCount()) - top, right - left + 1);
  const width = block.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  if (!block.length || !withinLimit(block.length * width) || !fits(top + block.length, left + width)) return;
  const [entries, existing] = [[], shown.uids.slice(0, rowCount())];
  block.forEach((cells, offset) => {
    if (top + offset >= existing.length && !cells.some((cell) => cell.trim())) return;
    const uid = existing[top + offset] ?? claimBlankRow();
    cells.forEach((cell, index) => entries.push({ uid, column: shown.columns[left + index], text: cell }));
  });
  if (entries.some(({ column }) => column.derived)) toast(gettext("Columns that are worked out from others were left as they are."));
  saveCells(entries);
  select(top, left, Math.min(top + block.length, rowCount()) - 1, left + width - 1);
}

/** Never more than the text holds. It turns a huge paste away before it is parsed. */
const roughCellCount = (text) => (text.includes('"') ? 0 : text.trimEnd().split(/[\t\n]/, config.mostCells + 1).length);

/** Whole rows or columns copied from a sheet bring empty cells along that have no place here. */
function withoutEmptyOverhang(block, top, left) {
  while (block.length && top + block.length > rowCount() && !block.at(-1).some((cell) => cell.trim())) block.pop();
  for (const cells of block) while (left + cells.length > shown.columns.length && !cells.at(-1).trim()) cells.pop();
  return block;
}

/** As in Excel, a block repeats to fill a selection that is a multiple of it. */
function tiled(block, height, width) {
  const blockWidth = block[0]?.length;
  if (height < 1 || height % block.length || width % blockWidth || block.some((cells) => cells.length !== blockWidth)) return block;
  return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => block[row % block.length][column % blockWidth]));
}

function fits(rows, columns) {
  let message = null;
  if (columns > shown.columns.length) {
    message = fill(gettext("The paste runs past the last column, by %(count)s. Start further left, or use Import."), { count: columns - shown.columns.length });
  } else if (rows > rowCount() && !config.growable) {
    message = gettext("The paste runs past the last row, and this table cannot have more rows.");
  }
  if (message) showRefusal([{ message }]);
  return !message;
}

input.addEventListener("copy", copy);
input.addEventListener("cut", copy);
input.addEventListener("paste", paste);
// Safari offers Copy without selected text only when this is cancelled.
for (const name of ["beforecopy", "beforecut"]) input.addEventListener(name, (event) => openCell() || event.preventDefault());
