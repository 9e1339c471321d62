// What the toolbar and the keyboard can do to the selection.

import { fill, toast } from "../dom.js";
import { claimBlankRow, followPlaces, query, showRows } from "./arrangement.js";
import { config } from "./config.js";
import { showRefusal } from "./dialogs.js";
import { insertAbove, withdrawInserted } from "./row-order.js";
import { answered, cellText, discardRows, request, saveCells, unsavedCell } from "./saving.js";
import { activeCell, bounds, select, selected, selectRows } from "./selection.js";
import { columnNamed, formatNumber, isOverridden, rowCount, sheet, shown, storedValue } from "./sheet.js";
import { scrollToCell } from "./view.js";

const MOST_INSERTED = 100;
const reason = () => document.getElementById("grid-reason").value;
const isSaved = (/** @type {string} */ uid) => !sheet.rows.get(uid).local && !sheet.rows.get(uid).gone;

/** @param {number} cells */
export function withinLimit(cells) {
  if (cells <= config.mostCells) return true;
  const message = gettext("One change holds at most %(limit)s cells. Use Import for more.");
  showRefusal([{ message: fill(message, { limit: formatNumber(config.mostCells) }) }]);
  return false;
}

/** @param {string[]} uids @param {Column[]} columns @param {(column: Column) => string} textOf */
function setCells(uids, columns, textOf) {
  if (!withinLimit(uids.length * columns.length)) return;
  saveCells(uids.flatMap((uid) => columns.map((column) => ({ uid, column, text: textOf(column) }))));
}

export function clearCells() {
  const { uids, columns } = selected();
  setCells(uids, columns, () => "");
}

/** A copy of a cell that follows its formula follows it too, as in a spreadsheet.
 * @param {string} uid @param {Column} column */
const copiedText = (uid, column) =>
  column.formula && !isOverridden(uid, column) && !unsavedCell(uid, column.name) ? "" : cellText(uid, column);

/** From the selection's first row or, where only one is selected, from the row above. */
export function fillDown() {
  const { uids, columns } = selected();
  const [source, ...targets] = uids.length > 1 ? uids : [shown.uids[bounds().top - 1], ...uids];
  if (source) setCells(targets, columns, (column) => copiedText(source, column));
}

export function toggleTicks() {
  const { uids, columns } = selected();
  const { uid, column } = activeCell();
  const ticked = cellText(uid, column) === "TRUE";
  setCells(
    uids,
    columns.filter(({ isTick }) => isTick),
    () => (ticked ? "FALSE" : "TRUE"),
  );
}

export function add() {
  select(rowCount(), 0);
  scrollToCell(shown.blankUid, 0);
}

/** Sorted rows do not stand as the table keeps them, so “above” would mean nothing. */
function mayPlaceRows() {
  if (!config.ordered || !config.editable) return false;
  if (columnNamed(query.sort)) toast(gettext("The rows are sorted. Take the sort off to insert or move rows."));
  return !columnNamed(query.sort);
}

/** As many as are selected, above the selection. */
export function insertRows() {
  const { uids } = selected();
  if (!config.ordered || !uids.length) return config.growable && add();
  if (!mayPlaceRows()) return;
  const inserted = insertAbove(uids[0], Math.min(uids.length, MOST_INSERTED));
  showRows(inserted);
  followPlaces();
  select(shown.rowIndex.get(inserted[0]), 0);
  scrollToCell(inserted[0], 0);
}

/** @param {number} down 1 or -1 */
export function moveRows(down) {
  if (!mayPlaceRows()) return;
  const chosen = selected().uids;
  // Worked out at its turn: three presses move the rows by three, and a row just typed is saved by then.
  const edits = () => {
    const uids = chosen.filter(isSaved);
    const saved = shown.uids.slice(0, rowCount()).filter(isSaved);
    const at = down > 0 ? saved.indexOf(uids.at(-1)) + 2 : saved.indexOf(uids[0]) - 1;
    return at < 0 || at > saved.length ? [] : uids.map((uid) => ({ op: "move", uid, above: saved[at] }));
  };
  if (chosen.length) request("edits/", () => ({ edits: edits(), reason: reason() }));
}

export function duplicate() {
  const sources = selected().uids;
  const copied = sheet.columns.filter((column) => !column.derived && !column.provenance && !column.isPosition);
  if (!sources.length || !withinLimit(sources.length * copied.length)) return;
  // Of a composite key the last part changes: another tier in the same band, another tag in the same biome.
  const keyColumn = sheet.columns.findLast(({ key }) => key);
  const nextKey = keyColumn && freshKeys(keyColumn);
  const first = rowCount();
  saveCells(
    sources.flatMap((source) => {
      const uid = claimBlankRow();
      return copied.map((column) => ({
        uid,
        column,
        text: column === keyColumn ? nextKey(cellText(source, column)) : copiedText(source, column),
      }));
    }),
  );
  selectRows(first, rowCount() - 1);
  scrollToCell(shown.uids[first], 0);
}

/** A key that is free, or "" where only the designer can choose one.
 * @param {Column} column */
function freshKeys(column) {
  const taken = new Set(
    [...sheet.rows.values()].filter((row) => !row.gone).map(({ uid }) => cellText(uid, column).toLowerCase()),
  );
  return (/** @type {string} */ key) => {
    if (!column.isId && !column.numeric) return "";
    const candidate = (/** @type {number} */ number) =>
      column.numeric ? String((parseInt(key, 10) || 0) + number) : `${key}.copy${number > 1 ? number : ""}`;
    let number = 1;
    while (taken.has(candidate(number).toLowerCase())) number += 1;
    taken.add(candidate(number).toLowerCase());
    return candidate(number);
  };
}

/** @param {string} uid @param {Column[]} columns */
const seenCells = (uid, columns) =>
  Object.fromEntries(columns.map((column) => [column.name, storedValue(uid, column)]));

export function deleteRows() {
  const { uids } = selected();
  const saved = uids.filter(isSaved);
  discardRows(uids);
  withdrawInserted(uids);
  if (!saved.length) return;
  const columns = sheet.columns.filter(({ derived }) => !derived);
  const edits = () => saved.map((uid) => ({ op: "delete", uid, seen: seenCells(uid, columns) }));
  request("edits/", () => ({ edits: edits(), reason: reason() }), gettext("Deleted. Ctrl+Z brings the rows back."));
}

/** For a module's button with data-post="its/path/", which does something with the selected cells.
 * @param {HTMLElement} button */
export function postSelection({ dataset }) {
  const { uids, columns } = selected();
  const names = columns.map(({ name }) => name);
  request(dataset.post, () => ({ rows: uids.filter(isSaved), columns: names, reason: reason() }));
}

export async function confirm() {
  const { uids, columns } = selected();
  await answered();
  /** @param {string} uid */
  const unconfirmedIn = (uid) => columns.filter(({ name }) => sheet.rows.get(uid).unconfirmed.includes(name));
  const waiting = uids.filter((uid) => unconfirmedIn(uid).length);
  const seen = Object.fromEntries(waiting.map((uid) => [uid, seenCells(uid, unconfirmedIn(uid))]));
  if (waiting.length) request("confirm/", () => ({ seen }));
  else toast(gettext("No selected value is waiting to be confirmed."));
}
