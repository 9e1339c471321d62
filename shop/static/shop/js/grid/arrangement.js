// Which rows and columns are on screen, and in what order. As in a spreadsheet, an edit never moves or hides its row:
// rows are sorted and filtered only when the designer asks.
import { hasUnsaved, saving } from "./saving.js";
import { addLocalRow, asDisplay, asText, config, emit, newUid, on, sheet } from "./sheet.js";

const LAYOUT_KEY = `shopsmith.grid.${config.url}`;
const FILTER_PREFIX = "filter.";
const address = new URLSearchParams(location.search);

/** What is asked of the rows. It lives in the URL, so that a view can be sent to a colleague. */
export const query = {
  search: address.get("q") ?? "",
  marked: address.has("marked"),
  sort: address.get("sort"),
  descending: address.has("descending"),
  filters: new Map([...address].filter(([name]) => name.startsWith(FILTER_PREFIX)).map(([name, text]) => [name.slice(FILTER_PREFIX.length), text])),
};
/** One person's hidden, frozen and resized columns. */
export const layout = { hidden: [], frozen: 1, widths: [], ...JSON.parse(localStorage.getItem(LAYOUT_KEY) ?? "{}") };
export const shown = { uids: [], rowIndex: new Map(), columns: [], blankUid: config.growable ? newUid() : null };

let arranged = null;
let known = new Set();

export const saveLayout = () => localStorage.setItem(LAYOUT_KEY, JSON.stringify(layout));
/** How many rows are on screen, without the blank one at the end. */
export const rowCount = () => shown.uids.length - (shown.blankUid ? 1 : 0);

export function arrangeColumns() {
  // Where the key is a code, the derived column that puts it in words takes its place.
  const derivedRank = sheet.columns.some(({ key, coded }) => key && coded) ? -1 : 1;
  const rank = (column) => (column.coded ? 3 : column.provenance ? 2 : column.derived ? derivedRank : 0);
  const ordered = sheet.columns.toSorted((a, b) => rank(a) - rank(b));
  shown.columns = ordered.filter((column, index) => index === 0 || !layout.hidden.includes(column.name));
  saveLayout();
  emit("columns-arranged");
}

export function showColumn(name) {
  if (!layout.hidden.includes(name)) return;
  layout.hidden = layout.hidden.filter((hidden) => hidden !== name);
  arrangeColumns();
}

/** Lists these rows too, after the others, if the filters have left them out. */
export function showRows(uids) {
  const missing = uids.filter((uid) => !shown.rowIndex.has(uid));
  if (missing.length) arranged = [...new Set([...arranged, ...missing])];
  listRows();
}

export function arrangeRows() {
  const rows = [...sheet.rows.values()].filter(matcher());
  const column = sheet.columns.find(({ name }) => name === query.sort);
  if (column) rows.sort(comparing(column));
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
    const matches = matcher();
    for (const row of sheet.rows.values()) if (!known.has(row.uid) && matches(row)) arranged.push(row.uid);
    known = new Set(sheet.rows.keys());
  }
  showRows(saving.held.flatMap((change) => [...change.rows.keys()]));
}

on("columns", arrangeColumns);
on("rows", takeInRows);
on("edit-ended", takeInRows);

const fold = (text) => text.normalize("NFKC").toLowerCase().trim();

function searchable(column, value) {
  // A row with a number for its key is called “Step 7”, or “7단계”.
  const titles = column.key && column.numeric ? [`${column.label} ${value}`, `${value}${column.label}`] : [];
  return [asText(value), asDisplay(column, value), ...titles].join("\n").normalize("NFKC").toLowerCase();
}

function matcher() {
  const words = fold(query.search).split(/\s+/).filter(Boolean);
  const searched = sheet.columns.filter((column) => column.kind !== "yes_no" && column.name !== "unconfirmed");
  const tests = sheet.columns.filter(({ name }) => query.filters.get(name)?.trim()).map(columnTest);
  return (row) => {
    if (row.local || hasUnsaved(row.uid)) return true;
    if (query.marked && !row.doubts.length && !sheet.markedRows.has(row.uid)) return false;
    if (!tests.every((test) => test(row))) return false;
    const text = words.length && searched.map((column) => searchable(column, row.cells[column.index])).join("\n");
    return words.every((word) => text.includes(word));
  };
}

const COMPARISONS = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

/** `fire` contains, `=fire` equals, `!fire` lacks; numbers also take `>10`, `<=5` and `10..20`. */
function columnTest(column) {
  const [, not, operator = "", operand] = fold(query.filters.get(column.name)).match(/^(!?)(<=|>=|<|>|=)?\s*(.*)$/s);
  const [low, high] = operand.replaceAll(",", "").split("..").map(parseFloat);
  const holds = (value) => {
    if (column.numeric && !Number.isNaN(low)) {
      if (typeof value !== "number") return false;
      return COMPARISONS[operator]?.(value, low) ?? (value >= low && value <= (high ?? low));
    }
    const text = searchable(column, value);
    return operator === "=" ? text.split(Array.isArray(value) ? /\n|, / : "\n").includes(operand) : text.includes(operand);
  };
  return (row) => holds(row.cells[column.index]) !== Boolean(not);
}

function comparing(column) {
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const choiceRank = new Map(column.choices.map(([value], index) => [value, index]));
  const keyOf = (row) => {
    const value = row.cells[column.index];
    return choiceRank.get(value) ?? (typeof value === "number" ? value : asText(value));
  };
  return (first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (a === "" || b === "") return (a === "") - (b === "");
    return (typeof a === "number" ? a - b : collator.compare(a, b)) * (query.descending ? -1 : 1);
  };
}

function rememberQuery() {
  const pairs = [
    ["q", query.search],
    ["marked", query.marked && "1"],
    ["sort", query.sort],
    ["descending", query.sort && query.descending && "1"],
    ...[...query.filters].map(([name, text]) => [FILTER_PREFIX + name, text]),
  ];
  rememberInAddress(pairs, FILTER_PREFIX);
}

export function rememberInAddress(pairs, staleKeyPrefix = null) {
  const url = new URL(location);
  for (const name of [...url.searchParams.keys()]) if (staleKeyPrefix && name.startsWith(staleKeyPrefix)) url.searchParams.delete(name);
  for (const [name, value] of pairs) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
  history.replaceState(null, "", url);
}
