// Searching, filtering and sorting rows.
import { asDisplay, asText, sheet } from "./sheet.js";

const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().trim();

/** @param {Column} column @param {Value} value */
function searchable(column, value) {
  // A row with a number for its key is called “Step 7”, or “7단계”.
  const titles = column.key && column.numeric ? [`${column.label} ${value}`, `${value}${column.label}`] : [];
  return [asText(value), asDisplay(column, value), ...titles].join("\n").normalize("NFKC").toLowerCase();
}

/** @param {Query} query */
export function matcher(query) {
  const words = fold(query.search).split(/\s+/).filter(Boolean);
  const searched = sheet.columns.filter((column) => column.kind !== "yes_no" && column.name !== "unconfirmed");
  const tests = sheet.columns
    .filter(({ name }) => query.filters.get(name)?.trim())
    .map((column) => columnTest(column, query.filters.get(column.name)));
  return (/** @type {Row} */ row) => {
    if (query.marked && !row.unconfirmed.length && !sheet.markedRows.has(row.uid)) return false;
    if (!tests.every((test) => test(row))) return false;
    if (!words.length) return true;
    const text = searched.map((column) => searchable(column, row.cells[column.index])).join("\n");
    return words.every((word) => text.includes(word));
  };
}

/** @type {Record<string, (a: number, b: number) => boolean>} */
const COMPARISONS = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

/** `fire` contains, `=fire` equals, `!fire` lacks; numbers also take `>10`, `<=5` and `10..20`.
 * @param {Column} column @param {string} filter */
function columnTest(column, filter) {
  const [, not, operator = "", operand] = fold(filter).match(/^(!?)(<=|>=|<|>|=)?\s*(.*)$/s);
  const [low, high] = operand.replaceAll(",", "").split("..").map(parseFloat);
  const holds = (/** @type {Value} */ value) => {
    if (column.numeric && !Number.isNaN(low)) {
      if (typeof value !== "number") return false;
      return COMPARISONS[operator]?.(value, low) ?? (value >= low && value <= (high ?? low));
    }
    const text = searchable(column, value);
    return operator === "="
      ? text.split(Array.isArray(value) ? /\n|, / : "\n").includes(operand)
      : text.includes(operand);
  };
  return (/** @type {Row} */ row) => holds(row.cells[column.index]) !== Boolean(not);
}

/** @param {Column} column @param {boolean} descending @param {string} language */
export function comparing(column, descending, language) {
  const collator = new Intl.Collator(language, { numeric: true });
  /** @type {Map<Value, number>} */
  const choiceRank = new Map(column.choices.map(([value], index) => [value, index]));
  const keyOf = (/** @type {Row} */ row) => {
    const value = row.cells[column.index];
    return choiceRank.get(value) ?? (typeof value === "number" ? value : asText(value));
  };
  return (/** @type {Row} */ first, /** @type {Row} */ second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b))) * (descending ? -1 : 1);
  };
}
