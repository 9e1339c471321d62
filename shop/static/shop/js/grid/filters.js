// Searching, filtering and sorting rows.
import { largeNumber } from "../large-numbers.js";
import { compareDigits, isInDigits } from "./digits.js";
import { asDisplay, asText, largeIn, sheet, targetsOf } from "./sheet.js";

const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().trim();

/** @param {Column} column @param {Value} value */
function searchable(column, value) {
  // A row with a number for its key is called “Step 7”, or “7단계”.
  const titles = column.key && column.numeric ? [`${column.label} ${value}`, `${value}${column.label}`] : [];
  const named = targetsOf(column, value).flatMap(({ key, names }) => [key, ...(names ?? [])]);
  return [asText(value), asDisplay(column, value), ...titles, ...named].join("\n").normalize("NFKC").toLowerCase();
}

/** @param {Query} query */
export function matcher(query) {
  const words = fold(query.search).split(/\s+/).filter(Boolean);
  const searched = sheet.columns.filter((column) => !column.isTick && column.name !== "unconfirmed");
  const tests = sheet.columns
    .filter(({ name }) => query.filters.get(name)?.trim())
    .map((column) => columnTest(column, query.filters.get(column.name)));
  return (/** @type {Row} */ row) => {
    if (query.marked && !row.unconfirmed.length && !row.overrides && !sheet.markedRows.has(row.uid)) return false;
    if (!tests.every((test) => test(row))) return false;
    if (!words.length) return true;
    const text = searched.map((column) => searchable(column, row.cells[column.index])).join("\n");
    return words.every((word) => text.includes(word));
  };
}

/** @type {Record<string, (order: number) => boolean>} */
const COMPARISONS = { "<": (by) => by < 0, "<=": (by) => by <= 0, ">": (by) => by > 0, ">=": (by) => by >= 0 };

/** How a value stands to a filter's bound, as a number below, at or above 0. Null if the bound is no such value.
 * @param {Column} column @param {string} text @returns {((value: Value) => number) | null} */
function orderAgainst(column, text) {
  const bound = String((column.numeric && largeNumber(text)) || text.replaceAll(",", "").trim());
  if (column.inDigits && isInDigits(bound)) return (value) => compareDigits(String(value), bound);
  if (column.isMoment && /^\d{4}/.test(bound)) {
    // As far as the bound goes, so that 2026-12-25 is the whole day.
    const start = bound.replace(/[./]\s*/g, "-").replace(/\b\d\b/g, "0$&");
    return (value) => Number(String(value).slice(0, start.length) > start) - Number(String(value) < start);
  }
  const number = parseFloat(bound);
  const holdsNumbers = column.numeric || (column.refersTo && !column.isList && isInDigits(bound));
  if (!holdsNumbers || Number.isNaN(number)) return null;
  return (value) => {
    if (largeIn(column, value) && isInDigits(bound)) return compareDigits(String(largeIn(column, value)), bound);
    return typeof value === "number" || column.numeric ? Number(value) - number : Number.NaN;
  };
}

/** `fire` contains, `=fire` equals, `!fire` lacks; numbers and dates also take `>10`, `<=5` and `10..20`.
 * @param {Column} column @param {string} filter */
function columnTest(column, filter) {
  const [, not, operator = "", operand] = fold(filter).match(/^(!?)(<=|>=|<|>|=)?\s*(.*)$/s);
  const [toLow, toHigh] = operand.split("..").map((bound) => orderAgainst(column, bound));
  const holds = (/** @type {Value} */ value) => {
    if (toLow && !(column.refersTo && typeof value === "string")) {
      if (value === null || value === undefined) return false;
      return COMPARISONS[operator]?.(toLow(value)) ?? (toLow(value) >= 0 && (toHigh ?? toLow)(value) <= 0);
    }
    const text = searchable(column, value);
    if (operator !== "=") return text.includes(operand);
    const entries = column.isList && !column.refersTo && operand ? text.split(/\s*[,;|\n[\]{}()]\s*/) : [];
    return text.split("\n").includes(operand) || entries.includes(operand);
  };
  return (/** @type {Row} */ row) => holds(row.cells[column.index]) !== Boolean(not);
}

/** JavaScript compares a number with a bigint exactly.
 * @param {any} a @param {any} b */
const compareSizes = (a, b) => Number(a > b) - Number(a < b);

/** @param {Column} column @param {boolean} descending @param {string} language */
export function comparing(column, descending, language) {
  const compareTexts = column.inDigits ? compareDigits : new Intl.Collator(language, { numeric: true }).compare;
  /** @type {Map<Value, number>} */
  const choiceRank = new Map(column.isList ? [] : column.choices.map(([value], index) => [value, index]));
  /** @type {Map<Value, string>} References go by what they show, which is worked out once for each. */
  const shownAs = new Map();
  const keyOf = (/** @type {Row} */ row) => {
    const value = row.cells[column.index];
    if (column.numeric && typeof value === "string" && !column.inDigits) return largeIn(column, value) ?? Infinity;
    if (!column.refersTo) return choiceRank.get(value) ?? (typeof value === "number" ? value : asText(value));
    if (!shownAs.has(value)) shownAs.set(value, asDisplay(column, value));
    return shownAs.get(value);
  };
  return (/** @type {Row} */ first, /** @type {Row} */ second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    const order = typeof a === "string" ? compareTexts(a, String(b)) : compareSizes(a, b);
    return descending ? -order : order;
  };
}
