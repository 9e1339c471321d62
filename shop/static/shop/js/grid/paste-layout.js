// Which columns a pasted block is for. A download has every stored column and no other, while the screen leaves out
// the hidden ones and has those that are worked out before Source.
import { columnNamed, sheet, shown } from "./sheet.js";

/** As the server folds a file's headers. */
const wordOf = (/** @type {string} */ text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_*-]/g, "");
export const isFilled = (/** @type {string} */ text) => Boolean(text?.trim());
/** @param {Block} block */
export const widthOf = (block) => block.reduce((widest, cells) => Math.max(widest, cells.length), 0);

/** @param {string} text */
export function columnCalled(text) {
  const word = wordOf(text);
  if (!word) return undefined;
  const named = sheet.columns.find(({ headings }) => headings?.some((heading) => wordOf(heading) === word));
  return named ?? sheet.columns.find(({ label }) => wordOf(label) === word);
}

/** The column under each cell of the first row, undefined where it names none; or null when that row is no header.
 * @param {Block} block @param {number} left */
export function headerColumns([first, ...rows], left) {
  const columns = first.map(columnCalled);
  const named = new Set(columns.filter(Boolean)).size;
  const titles = first.filter(isFilled).length;
  if (titles === 1 && first.length === 1) return rows.length && columns[0] === shown.columns[left] ? columns : null;
  return named > 1 && named > titles / 2 ? columns : null;
}

/** Whether a block with no header, pasted at the column `left`, is laid out as a download. If so, its columns.
 * @param {Block} block @param {number} left */
export function downloadColumns(block, left) {
  const onScreen = shown.columns.slice(left);
  const stored = sheet.columns.filter(({ derived }) => !derived);
  const inFile = onScreen[0].derived ? [] : stored.slice(stored.indexOf(onScreen[0]));
  const width = widthOf(block);
  const filledWidth = block.reduce((widest, cells) => Math.max(widest, cells.findLastIndex(isFilled) + 1), 0);
  const agree = inFile.slice(0, width).every((column, index) => column === onScreen[index]);
  if (agree || filledWidth > inFile.length) return null;
  const lead = fitOf(block, inFile) - fitOf(block, onScreen);
  if (lead) return lead > 0 ? inFile : null;
  const at = onScreen.findIndex(({ derived }) => derived);
  if (at < 0 || at >= filledWidth) return width === inFile.length || filledWidth > onScreen.length ? inFile : null;
  return block.some((cells) => isFilled(cells[at])) ? null : inFile;
}

/** One of Source's few words in its place speaks for a layout. Another word there, or among numbers, is against it.
 * @param {Block} block @param {Column[]} columns */
export function fitOf(block, columns) {
  const sources = new Set(columnNamed("source").choices.flat().map(wordOf));
  /** @param {string} text @param {Column | undefined} column @returns {number} */
  const fit = (text, column) => {
    if (!isFilled(text)) return 0;
    if (column?.name === "source") return sources.has(wordOf(text)) ? 1 : -1;
    return !column || (column.numeric && !/\d/.test(text)) ? -1 : 0;
  };
  return block.flatMap((cells) => cells.map((text, index) => fit(text, columns[index]))).reduce((a, b) => a + b, 0);
}

/** As in Excel, a block repeats to fill a selection that is a multiple of it.
 * @param {Block} block @param {number} height @param {number} width */
export function tiled(block, height, width) {
  const blockWidth = block[0].length;
  const isEven = block.every((cells) => cells.length === blockWidth);
  if (height < 1 || height % block.length || width % blockWidth || !isEven) return block;
  /** @param {string[]} cells */
  const line = (cells) => Array.from({ length: width }, (_, column) => cells[column % blockWidth]);
  return Array.from({ length: height }, (_, row) => line(block[row % block.length]));
}
