// Puts a block of cells from the clipboard into the table, as one change.

import { fill, toast } from "../dom.js";
import { claimBlankRow } from "./arrangement.js";
import { withinLimit } from "./commands.js";
import { config } from "./config.js";
import { showRefusal } from "./dialogs.js";
import { downloadColumns, headerColumns, isFilled, tiled, widthOf } from "./paste-layout.js";
import { ignoredNotice, onlyNamed, overridesIndex, parted, partedDownload } from "./paste-overrides.js";
import { cellText, hasUnsaved, saveCells } from "./saving.js";
import { bounds, select } from "./selection.js";
import { formatNumber, rowCount, sheet, shown } from "./sheet.js";

const keyColumns = () => sheet.columns.filter(({ key }) => key);
const refuse = (/** @type {string} */ message) => showRefusal([{ message }]);

/** @type {WeakMap<string[], Column[]>} For a pasted row, the columns that its cell under `overrides` names. */
const overridesOf = new WeakMap();

/** @param {import("./paste-overrides.js").Parted} found */
function noted({ block, named }) {
  for (const [at, cells] of block.entries()) overridesOf.set(cells, named[at]);
  return block;
}

/** What was copied `fromGrid` has no header, and the columns of the screen.
 * @param {Block} block @param {{ fromGrid: boolean }} options */
export function pasteBlock(block, { fromGrid }) {
  const { top, left, bottom, right } = bounds();
  // Whole rows or columns copied from a sheet bring empty cells along that have no place here.
  while (block.length && top + block.length > rowCount() && !block.at(-1).some(isFilled)) block.pop();
  if (!block.length) return;
  const at = fromGrid ? -1 : overridesIndex(block[0]);
  const titled = at < 0 ? block : noted(parted(block, at));
  const headed = !fromGrid && headerColumns(titled, left);
  if (headed) return pasteUnderHeader(titled, headed, top);
  const download = fromGrid ? null : partedDownload(block, left);
  const inFile = download?.columns ?? (!fromGrid && downloadColumns(block, left));
  const columns = inFile || shown.columns.slice(left);
  for (const cells of block) while (cells.length > columns.length && !isFilled(cells.at(-1))) cells.pop();
  const [height, width] = [Math.min(bottom + 1, rowCount()) - top, inFile ? widthOf(block) : right - left + 1];
  const rows = download ? noted(download) : tiled(block, height, width);
  if (widthOf(rows) > columns.length) {
    const message = gettext("The paste runs past the last column, by %(count)s. Start further left, or use Import.");
    return refuse(fill(message, { count: widthOf(rows) - columns.length }));
  }
  const filled = columns.slice(0, widthOf(rows));
  const own = !fromGrid && top < rowCount() ? rowsOfTheirOwn(rows, filled) : null;
  if (own?.some((uid, index) => uid !== shown.uids[top + index])) {
    return put(rows, filled, own, gettext("These rows are in the table already, so each was pasted over its own."));
  }
  const notice = inFile ? gettext("Pasted in the order of a download’s columns.") : "";
  put(rows, filled, rowsFrom(top), notice);
}

/** The uids of whole rows that the table has, every one of them; otherwise null.
 * @param {Block} rows @param {Column[]} columns */
function rowsOfTheirOwn(rows, columns) {
  if (!keyColumns().length) return null;
  if (!sheet.columns.every((column) => column.derived || column.provenance || columns.includes(column))) return null;
  const uids = matchedByKey(rows, columns);
  return uids.every(Boolean) ? uids : null;
}

/** @param {Block} block @param {Column[]} columns @param {number} top */
function pasteUnderHeader([titles, ...block], columns, top) {
  const holdsValues = (/** @type {number} */ index) => block.some((cells) => isFilled(cells[index]));
  const stray = Array.from({ length: widthOf(block) }).findIndex((_, index) => !columns[index] && holdsValues(index));
  const twice = columns.find((column, index) => column && columns.indexOf(column) < index);
  if (stray >= 0) {
    const message = gettext(
      "Column %(number)s of the paste, “%(title)s”, is none of this table’s. Leave it out, or use Import.",
    );
    return refuse(fill(message, { number: stray + 1, title: titles[stray] ?? "" }));
  }
  if (twice) return refuse(fill(gettext("The header row names “%(column)s” twice."), { column: twice.label }));
  const unknown = block.findIndex((cells) => overridesOf.get(cells)?.includes(undefined));
  if (unknown >= 0) {
    const message = gettext("Row %(number)s of the paste names a column under “overrides” that this table lacks.");
    return refuse(fill(message, { number: unknown + 2 }));
  }
  if (!block.length) return toast(gettext("That is only a header row. Copy the rows under it too."));
  const keys = keyColumns();
  const byKey =
    top < rowCount() && keys.length && columns.length > keys.length && keys.every((key) => columns.includes(key));
  if (!byKey) return put(block, columns, rowsFrom(top), gettext("Pasted by the header row."));
  const rows = block.filter((cells) => cells.some(isFilled));
  const uids = matchedByKey(rows, columns);
  const added = uids.filter((uid) => !uid).length;
  const notice = gettext("Pasted by the header row. Rows found by their key: %(found)s. New rows: %(added)s.");
  put(rows, columns, uids, fill(notice, { found: formatNumber(uids.length - added), added: formatNumber(added) }));
}

const rowsFrom = (/** @type {number} */ top) => shown.uids.slice(top, rowCount());

/** By their place, rows in another order than the screen's would swap their ids, and every reference with them.
 * A new row has no uid. A key that comes twice is new the second time, so that the server refuses it.
 * @param {Block} rows @param {Column[]} columns */
function matchedByKey(rows, columns) {
  const keys = keyColumns();
  const keysByName = new Map(keys.map((column) => [column, knownKeysByName(column)]));
  const part = (/** @type {Column} */ column, text = "") => {
    const word = text.normalize("NFC").trim().toLowerCase();
    if (column.numeric) return word.replaceAll(",", "");
    if (column.refersTo) return keysByName.get(column).get(word) ?? word;
    return column.choices.find(([, label]) => label.toLowerCase() === word)?.[0].toLowerCase() ?? word;
  };
  /** @param {(column: Column) => string} textIn */
  const keyOf = (textIn) => keys.map((column) => part(column, textIn(column))).join("\t");
  const present = [...sheet.rows.values()].filter(({ uid, gone, local }) => !gone && (!local || hasUnsaved(uid)));
  const free = new Map(present.map(({ uid }) => [keyOf((column) => cellText(uid, column)), uid]));
  return rows.map((cells) => {
    const key = keyOf((column) => cells[columns.indexOf(column)]);
    const uid = free.get(key);
    free.delete(key);
    return uid;
  });
}

/** Of the rows that the table refers to already. As on the server, a key wins over a name, and a name must be one row's.
 * @param {Column} column @returns {Map<string, string | undefined>} */
function knownKeysByName(column) {
  const known = [...(sheet.names.get(column.refersTo) ?? [])].map(([key, names]) => ({
    key: `${key}`.toLowerCase(),
    names,
  }));
  const keys = new Map();
  for (const { key, names } of known)
    for (const name of new Set(names?.map((each) => each.toLowerCase())))
      keys.set(name, keys.has(name) ? undefined : key);
  for (const { key } of known) keys.delete(key);
  return keys;
}

/** A row without a uid is added.
 * @param {Block} rows @param {Column[]} columns @param {string[]} uids @param {string} notice */
function put(rows, columns, uids, notice) {
  if (!withinLimit(rows.length * columns.length)) return;
  const placed = rows
    .map((cells, at) => ({ uid: uids[at], cells }))
    .filter(({ uid, cells }) => uid || cells.some(isFilled));
  if (!config.growable && placed.some(({ uid }) => !uid)) {
    return refuse(gettext("The paste runs past the last row, and this table cannot have more rows."));
  }
  const byRow = placed.map(({ uid: known, cells }) => {
    const uid = known ?? claimBlankRow();
    return cells.map((text, index) => ({ uid, column: columns[index], text })).filter(({ column }) => column);
  });
  const pasted = byRow.flat();
  const entries = byRow.flatMap((own, at) => {
    const named = overridesOf.get(placed[at].cells);
    return named ? onlyNamed(own, named) : own;
  });
  const skips = entries.some(({ column }) => column.derived);
  const skipped = skips ? gettext("Columns that are worked out from others were left as they are.") : "";
  const words = [notice, skipped, ignoredNotice(pasted, entries)].filter(Boolean).join(" ");
  if (words) toast(words);
  saveCells(entries);
  selectAround(pasted);
}

/** @param {Entry[]} entries */
function selectAround(entries) {
  const rows = entries.map(({ uid }) => shown.rowIndex.get(uid)).filter((index) => index >= 0);
  const columns = entries.map(({ column }) => shown.columns.indexOf(column)).filter((index) => index >= 0);
  if (!rows.length || !columns.length) return;
  const [least, most] = [Math.min, Math.max].map(
    (pick) => (/** @type {number[]} */ indexes) => indexes.reduce((a, b) => pick(a, b)),
  );
  select(least(rows), least(columns), most(rows), most(columns));
}
