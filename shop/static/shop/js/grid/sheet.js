// The table as the server last told it. Rows are known by uid and columns by name, never by where they stand on screen.
import { largeNumber, shownLarge } from "../large-numbers.js";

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
  usual: {},
  rowNotes: {},
  names: new Map(),
  targetFaces: new Map(),
  renamed: new Map(),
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
/** @param {string} uid @param {Column} column */
export const isOverridden = (uid, column) => Boolean(sheet.rows.get(uid)?.overrides?.includes(column.name));

/** Where a time or an event makes the cell differ from the usual data.
 * @param {string} uid @param {Column} column */
export const usualOf = (uid, column) =>
  Object.hasOwn(sheet.usual[uid] ?? {}, column.name) ? sheet.usual[uid][column.name] : undefined;

export function newUid() {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function addLocalRow(uid = newUid()) {
  sheet.rows.set(uid, { uid, cells: [], unconfirmed: [], local: true });
  return uid;
}

/** They stay until the game at other times has been checked again. @type {GridState["marks"]} */
let timedMarks = [];

/** For each column, the most characters that a cell and its usual value take together. */
function lengthsWithUsual() {
  const longest = new Map();
  const indexes = new Map(sheet.columns.map(({ name, index }) => [name, index]));
  for (const [uid, cells] of Object.entries(sheet.usual))
    for (const [name, [usual]] of Object.entries(cells)) {
      const { length } = `${usual}${sheet.rows.get(uid)?.cells[indexes.get(name)]}`;
      longest.set(name, Math.max(length, longest.get(name) ?? 0));
    }
  return `${[...longest].sort()}`;
}

/** @param {GridState} state */
export function takeState(state) {
  const lengthsBefore = lengthsWithUsual();
  const sent = new Set(state.rows.map(([uid]) => uid));
  const removed = state.removed ?? [...sheet.rows.keys()].filter((uid) => !sent.has(uid) && !sheet.rows.get(uid).local);
  for (const uid of removed) if (sheet.rows.has(uid)) sheet.rows.get(uid).gone = true;
  const hasMoved = state.places?.some((place, at) => `${place}` !== `${sheet.rows.get(state.rows[at][0])?.place}`);
  for (const [at, [uid, unconfirmed, ...cells]] of state.rows.entries())
    sheet.rows.set(uid, { uid, unconfirmed, cells, place: state.places?.[at], overrides: state.overrides?.[uid] });
  for (const [uid, face] of Object.entries(state.faces ?? {})) sheet.rows.get(uid).face = face;
  for (const [table, faces] of Object.entries(state.targetFaces ?? {}))
    for (const [key, face] of faces) sheet.targetFaces.set(cellKey(table, String(key)), face);
  for (const [table, named] of Object.entries(state.names ?? {})) {
    if (!sheet.names.has(table)) sheet.names.set(table, new Map());
    for (const [key, names] of named) sheet.names.get(table).set(key, names);
  }
  if (!state.checking) timedMarks = state.timedMarks ?? [];
  const marks = state.checking ? [...timedMarks, ...state.marks] : state.marks;
  sheet.marks = new Map(marks.map(([uid, name, severity]) => [cellKey(uid, name), severity]));
  [sheet.usual, sheet.rowNotes] = [state.usual ?? {}, state.rowNotes ?? {}];
  sheet.markedRows = new Set([...marks.map(([uid]) => uid), ...Object.keys({ ...sheet.usual, ...sheet.rowNotes })]);
  [sheet.stamp, sheet.revision] = [state.stamp, state.revision];
  const columns = state.columns?.map((column, index) => ({ ...column, index, labels: new Map(column.choices) }));
  if (columns && JSON.stringify(columns) !== JSON.stringify(sheet.columns)) {
    const nameById = new Map(columns.map(({ id, name }) => [id, name]));
    const renamed = sheet.columns.filter(({ id, name }) => (nameById.get(id) ?? name) !== name);
    sheet.renamed = new Map(renamed.map(({ id, name }) => [name, nameById.get(id)]));
    sheet.columns = columns;
    emit("columns");
  } else if (lengthsBefore !== lengthsWithUsual()) emit("usual-values");
  emit("rows");
  if (hasMoved) emit("places");
}

/** The rows that a reference cell points to. One that points nowhere has no `names`.
 * @param {Column} column @param {Value} value */
export function targetsOf(column, value) {
  if (!column.refersTo || value === null || value === undefined) return [];
  const known = sheet.names.get(column.refersTo);
  return /** @type {Key[]} */ ([value].flat()).map((key) => ({ key: String(key), names: known?.get(key) ?? null }));
}

/** @param {Column} column @param {string} key */
export const targetFace = (column, key) => sheet.targetFaces.get(cellKey(column.refersTo, key));
/** The faces in a cell of an image column. @param {Value} value @returns {Face[]} */
export const imagesIn = (value) => (asText(value).match(/images\/\w+\.\w+/g) ?? []).map((path) => [path, "", "", ""]);

// As the server writes a list: an entry that holds a separator, or starts with a quote, stands in quotes.
/** @param {string} entry */
const listEntry = (entry) => (/^"|[,|\n]/.test(entry) ? `"${entry.replaceAll('"', '""')}"` : entry);

/** A value as it is typed and copied. The server reads this back as the same value.
 * @param {Value} value @param {Column} [column] */
export function asText(value, column) {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (!Array.isArray(value)) return String(value);
  if (!column?.listForm || !value.length) return value.map(String).map(listEntry).join(", ");
  const [opening, separator, closing] = column.listForm;
  return opening + value.join(separator) + closing;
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

/** The name to show beside a key, unless that only repeats it.
 * @param {{ key: string, names: Names }} target */
export const nameBeside = ({ key, names }) =>
  names?.[0]?.toLowerCase() === key.toLowerCase() ? "" : (names?.[0] ?? "");
/** @param {{ key: string, names: Names }} target */
const targetText = (target) => `${nameBeside(target)} ${target.key}`.trimStart();

/** An amount of more than 15 digits, which comes as text. Null for any other value.
 * @param {Column} column @param {Value} value */
export const largeIn = (column, value) =>
  typeof value === "string" && column.numeric && !column.inDigits ? largeNumber(value) : null;

/** Every digit of an amount that is shown short.
 * @param {Column} column @param {Value} value */
export const inFull = (column, value) => (!column.derived && largeIn(column, value)?.toLocaleString("en-US")) || "";

/** A value as it is shown.
 * @param {Column} column @param {Value} value */
export function asDisplay(column, value) {
  if (column.refersTo) return targetsOf(column, value).map(targetText).join(", ");
  // A number that is a key is a label, and 10001 is not written 10,001.
  if (column.key && column.numeric) return asText(value);
  if (typeof value === "number") return formatNumber(value, column.decimals) + (column.suffix ?? "");
  if (largeIn(column, value)) return shownLarge(largeIn(column, value)) + (column.suffix ?? "");
  if (column.inDigits && value) return String(value).replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en-US"));
  if (typeof value === "boolean") return value ? "☑" : "☐";
  if (column.name === "unconfirmed" && Array.isArray(value))
    return asText(value.map((name) => columnNamed(String(name))?.label ?? name));
  return column.labels.get(value) ?? asText(value).replaceAll("\n", " ↵ ");
}

/** By its key, or else by its number on screen.
 * @param {string} uid */
export function rowTitle(uid) {
  /** @param {Column} column */
  const part = (column) => (column.numeric ? `${column.label} ` : "") + asDisplay(column, storedValue(uid, column));
  const keys = sheet.columns.filter((column) => column.key);
  return keys.length ? keys.map(part).join(" / ") : `#${shown.rowIndex.get(uid) + 1}`;
}
