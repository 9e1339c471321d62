// A download of a table with formulas ends with a column that names each row's overridden cells. Pasted back, only
// those keep their values: the others may be results that have moved on since.
import { fill } from "../dom.js";
import { config } from "./config.js";
import { columnCalled, fitOf, widthOf } from "./paste-layout.js";
import { cellText } from "./saving.js";
import { formatNumber, isOverridden, sheet, shown } from "./sheet.js";

/** @typedef {{ block: Block, named: (Column | undefined)[][], columns?: Column[] }} Parted */

const columnsIn = (text = "") =>
  text
    .split(/[,|\n]/)
    .filter((word) => /[^\s—-]/.test(word))
    .map(columnCalled);
const hasFormulas = () => sheet.columns.some(({ formula }) => formula);

/** Where the first row has that column's header, or -1.
 * @param {string[]} titles */
export const overridesIndex = (titles) =>
  hasFormulas()
    ? titles.findIndex((title) => /^overrides( \(formulas\))?$/i.test(title.trim()) && !columnCalled(title))
    : -1;

/** The block without that column, and the columns that each of its rows names there.
 * @param {Block} block @param {number} index @returns {Parted} */
export const parted = (block, index) => ({
  block: block.map((cells) => cells.filter((_, at) => at !== index)),
  named: block.map((cells) => columnsIn(cells[index])),
});

/** For whole rows of a download without their header; otherwise null. An own table's may lack Source and Note.
 * @param {Block} block @param {number} left @returns {Parted | null} */
export function partedDownload(block, left) {
  const [stored, last] = [sheet.columns.filter(({ derived }) => !derived), widthOf(block) - 1];
  const columns = last < stored.length && config.ordered ? stored.filter(({ provenance }) => !provenance) : stored;
  if (!hasFormulas() || shown.columns[left] !== stored[0] || last !== columns.length) return null;
  const found = parted(block, last);
  const fits = fitOf(found.block, columns) >= fitOf(found.block, shown.columns.slice(left));
  return fits && found.named.flat().every((column) => column?.formula) ? { ...found, columns } : null;
}

/** One row's entries, in which each computed cell that is not named follows its formula.
 * @param {Entry[]} entries @param {Column[]} named */
export const onlyNamed = (entries, named) =>
  entries.flatMap((entry) => {
    if (!entry.column.formula || named.includes(entry.column)) return [entry];
    return isOverridden(entry.uid, entry.column) ? [{ ...entry, text: "" }] : [];
  });

/** @param {Entry[]} pasted @param {Entry[]} entered */
export function ignoredNotice(pasted, entered) {
  const kept = new Set(entered);
  const plain = (/** @type {string} */ text) => text.trim().toLowerCase();
  const differs = (/** @type {Entry} */ { uid, column, text }) => text && plain(text) !== plain(cellText(uid, column));
  const count = pasted.filter((entry) => !kept.has(entry) && differs(entry)).length;
  const notice = gettext("Computed cells that “overrides” does not name, and that follow their formula: %(count)s.");
  return count ? fill(notice, { count: formatNumber(count) }) : "";
}
