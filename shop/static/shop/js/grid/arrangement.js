// Which rows are on screen, and in what order. As in a spreadsheet, an edit never moves or hides its row:
// rows are sorted and filtered only when the designer asks.
import { config } from "./config.js";
import { comparing, matcher } from "./filters.js";
import { inOwnOrder } from "./row-order.js";
import { hasUnsaved, saving } from "./saving.js";
import { addLocalRow, columnNamed, emit, newUid, on, sheet, shown } from "./sheet.js";

const FILTER_PREFIX = "filter.";
const address = new URLSearchParams(location.search);

/** @type {Query} What is asked of the rows. It lives in the URL, so that a view can be sent to a colleague. */
export const query = {
  search: address.get("q") ?? "",
  marked: address.has("marked"),
  sort: address.get("sort"),
  descending: address.has("descending"),
  filters: new Map(
    [...address]
      .filter(([name]) => name.startsWith(FILTER_PREFIX))
      .map(([name, text]) => [name.slice(FILTER_PREFIX.length), text]),
  ),
};
shown.blankUid = config.growable ? newUid() : null;

/** @type {string[] | null} */
let arranged = null;
let known = new Set();

/** Lists these rows too, after the others, if the filters have left them out.
 * @param {string[]} uids */
export function showRows(uids) {
  const missing = uids.filter((uid) => !shown.rowIndex.has(uid));
  if (missing.length) arranged = [...new Set([...arranged, ...missing])];
  for (const uid of missing) known.add(uid);
  listRows();
}

function isWanted() {
  const matches = matcher(query);
  return (/** @type {Row} */ row) => row.local || hasUnsaved(row.uid) || matches(row);
}

export function arrangeRows() {
  const wanted = [...sheet.rows.values()].filter(isWanted());
  const rows = config.ordered ? inOwnOrder(wanted) : wanted;
  const column = columnNamed(query.sort);
  if (column) rows.sort(comparing(column, query.descending, document.documentElement.lang));
  arranged = rows.map(({ uid }) => uid);
  known = new Set(sheet.rows.keys());
  rememberQuery();
  listRows();
  emit("rearranged");
}

/** Turns the blank row at the end into a new row, and adds another blank one. */
export function claimBlankRow() {
  const uid = addLocalRow(shown.blankUid);
  shown.blankUid = newUid();
  return uid;
}

function listRows() {
  const uids = arranged.filter((uid) => {
    const { gone, local, above } = sheet.rows.get(uid);
    return !(gone || (local && !above)) || uid === sheet.editing?.uid || hasUnsaved(uid);
  });
  if (shown.blankUid) uids.push(shown.blankUid);
  if (uids.length !== shown.uids.length || uids.some((uid, index) => uid !== shown.uids[index])) {
    shown.uids = uids;
    shown.rowIndex = new Map(uids.map((uid, index) => [uid, index]));
    emit("rows-listed");
  }
  emit("repaint");
}

function takeInRows() {
  if (!sheet.stamp) return;
  if (!arranged) return arrangeRows();
  if (known.size < sheet.rows.size) {
    const matches = isWanted();
    for (const row of sheet.rows.values()) if (!known.has(row.uid) && matches(row)) arranged.push(row.uid);
    known = new Set(sheet.rows.keys());
  }
  showRows(saving.held.flatMap((change) => [...change.rows.keys()]));
}

/** A row that is inserted or moved takes its place at once, unless the rows are sorted by a column. */
export function followPlaces() {
  if (!columnNamed(query.sort)) arranged = inOwnOrder(arranged.map((uid) => sheet.rows.get(uid))).map(({ uid }) => uid);
  listRows();
}

function followColumns() {
  /** @param {string} name */
  const renamed = (name) => sheet.renamed.get(name) ?? name;
  query.sort = renamed(query.sort);
  query.filters = new Map([...query.filters].map(([name, text]) => [renamed(name), text]));
  if (sheet.renamed.size) rememberQuery();
}

on("columns", followColumns);
on("places", followPlaces);
on("rows", takeInRows);
on("edit-ended", takeInRows);

function rememberQuery() {
  /** @type {AddressPart[]} */
  const pairs = [
    ["q", query.search],
    ["marked", query.marked && "1"],
    ["sort", query.sort],
    ["descending", query.sort && query.descending && "1"],
  ];
  for (const [name, text] of query.filters) pairs.push([FILTER_PREFIX + name, text]);
  rememberInAddress(pairs, FILTER_PREFIX);
}

/** @param {AddressPart[]} pairs @param {string | null} staleKeyPrefix */
export function rememberInAddress(pairs, staleKeyPrefix = null) {
  const url = new URL(location.href);
  for (const name of [...url.searchParams.keys()])
    if (staleKeyPrefix && name.startsWith(staleKeyPrefix)) url.searchParams.delete(name);
  for (const [name, value] of pairs) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
  history.replaceState(null, "", url);
}
