// The table as the server last told it. Rows are known by uid and columns by name, never by where they stand on screen.

/** The grid's parts hear of each other's work through these events. */
const events = new EventTarget();
/** @param {SheetEvent} name @param {() => unknown} listener */
export const on = (name, listener) => events.addEventListener(name, listener);
/** @param {SheetEvent} name */
export const once = (name) => new Promise((resolve) => events.addEventListener(name, resolve, { once: true }));
export const emit = (/** @type {SheetEvent} */ name) => events.dispatchEvent(new Event(name));

/** @type {Sheet} */
export const sheet = {
  stamp: "",
  revision: undefined,
  columns: [],
  rows: new Map(),
  marks: new Map(),
  markedRows: new Set(),
  editing: null,
};

/** @type {Shown} What is on screen, as arrangement.js has laid it out. */
export const shown = { uids: [], rowIndex: new Map(), columns: [], blankUid: null };
/** How many rows are on screen, without the blank one at the end. */
export const rowCount = () => shown.uids.length - (shown.blankUid ? 1 : 0);

/** @param {string} uid @param {string} name */
export const cellKey = (uid, name) => `${uid}\n${name}`;
export const columnNamed = (/** @type {string} */ name) => sheet.columns.find((column) => column.name === name);
/** @param {string} uid @param {Column} column */
export const storedValue = (uid, column) => sheet.rows.get(uid)?.cells[column.index];

export function newUid() {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function addLocalRow(uid = newUid()) {
  sheet.rows.set(uid, { uid, cells: [], unconfirmed: [], local: true });
  return uid;
}

/** @param {GridState} state */
export function takeState(state) {
  const sent = new Set(state.rows.map(([uid]) => uid));
  const removed = state.removed ?? [...sheet.rows.keys()].filter((uid) => !sent.has(uid) && !sheet.rows.get(uid).local);
  for (const uid of removed) if (sheet.rows.has(uid)) sheet.rows.get(uid).gone = true;
  for (const [uid, unconfirmed, ...cells] of state.rows) sheet.rows.set(uid, { uid, unconfirmed, cells });
  sheet.marks = new Map(state.marks.map(([uid, name, severity]) => [cellKey(uid, name), severity]));
  sheet.markedRows = new Set(state.marks.map(([uid]) => uid));
  [sheet.stamp, sheet.revision] = [state.stamp, state.revision];
  const columns = state.columns?.map((column, index) => ({ ...column, index, labels: new Map(column.choices) }));
  if (columns && JSON.stringify(columns) !== JSON.stringify(sheet.columns)) {
    sheet.columns = columns;
    emit("columns");
  }
  emit("rows");
}

// As the server writes a list: an entry that holds a separator, or starts with a quote, stands in quotes.
/** @param {string} entry */
const listEntry = (entry) => (/^"|[,|\n]/.test(entry) ? `"${entry.replaceAll('"', '""')}"` : entry);

/** A value as it is typed and copied. The server reads this back as the same value.
 * @param {Value} value */
export function asText(value) {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return Array.isArray(value) ? value.map(listEntry).join(", ") : String(value);
}

const numberFormats = new Map();

/** @param {number} value @param {number | null} [decimals] */
export function formatNumber(value, decimals) {
  if (!numberFormats.has(decimals)) {
    const digits = { minimumFractionDigits: decimals ?? 0, maximumFractionDigits: decimals ?? 15 };
    numberFormats.set(decimals, new Intl.NumberFormat("en-US", digits));
  }
  return numberFormats.get(decimals).format(value);
}

/** A value as it is shown.
 * @param {Column} column @param {Value} value */
export function asDisplay(column, value) {
  if (typeof value === "number") return formatNumber(value, column.decimals) + (column.suffix ?? "");
  if (typeof value === "boolean") return value ? "☑" : "☐";
  if (column.name === "unconfirmed" && Array.isArray(value))
    return asText(value.map((name) => columnNamed(name)?.label ?? name));
  return column.labels.get(value) ?? asText(value).replaceAll("\n", " ↵ ");
}

/** @param {string} uid */
export function rowTitle(uid) {
  /** @param {Column} column */
  const part = (column) => (column.numeric ? `${column.label} ` : "") + asText(storedValue(uid, column));
  return sheet.columns
    .filter((column) => column.key)
    .map(part)
    .join(" / ");
}
