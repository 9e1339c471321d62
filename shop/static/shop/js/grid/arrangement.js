// Which rows and columns are on screen, and in what order. As in a spreadsheet, an edit never moves or hides its row:
// rows are sorted and filtered only when the designer asks.
import { config } from "./config.js";
import { comparing, matcher } from "./filters.js";
import { hasUnsaved, saving } from "./saving.js";
import { addLocalRow, emit, newUid, on, sheet, shown } from "./sheet.js";

const LAYOUT_KEY = `shopsmith.grid.${config.url}`;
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
/** @type {Layout} One person's hidden, frozen and resized columns. */
export const layout = { hidden: [], frozen: 1, widths: [], ...JSON.parse(localStorage.getItem(LAYOUT_KEY) ?? "{}") };
shown.blankUid = config.growable ? newUid() : null;

/** @type {string[] | null} */
let arranged = null;
let known = new Set();

export const saveLayout = () => localStorage.setItem(LAYOUT_KEY, JSON.stringify(layout));

export function arrangeColumns() {
  // Where the key is a code, the derived column that puts it in words takes its place.
  const derivedRank = sheet.columns.some(({ key, coded }) => key && coded) ? -1 : 1;
  /** @param {Column} column */
  const rank = (column) => (column.coded ? 3 : column.provenance ? 2 : column.derived ? derivedRank : 0);
  const ordered = sheet.columns.toSorted((a, b) => rank(a) - rank(b));
  shown.columns = ordered.filter((column, index) => index === 0 || !layout.hidden.includes(column.name));
  saveLayout();
  emit("columns-arranged");
}

/** @param {string} name */
export function showColumn(name) {
  if (!layout.hidden.includes(name)) return;
  layout.hidden = layout.hidden.filter((hidden) => hidden !== name);
  arrangeColumns();
}

/** Lists these rows too, after the others, if the filters have left them out.
 * @param {string[]} uids */
export function showRows(uids) {
  const missing = uids.filter((uid) => !shown.rowIndex.has(uid));
  if (missing.length) arranged = [...new Set([...arranged, ...missing])];
  listRows();
}

function isWanted() {
  const matches = matcher(query);
  return (/** @type {Row} */ row) => row.local || hasUnsaved(row.uid) || matches(row);
}

export function arrangeRows() {
  const rows = [...sheet.rows.values()].filter(isWanted());
  const column = sheet.columns.find(({ name }) => name === query.sort);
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
    const { gone, local } = sheet.rows.get(uid);
    return !(gone || local) || uid === sheet.editing?.uid || hasUnsaved(uid);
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

on("columns", arrangeColumns);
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
