// Which columns are on screen, in what order, and how many are frozen. A saved view brings a layout of its own.
import { config } from "./config.js";
import { columnNamed, emit, on, sheet, shown } from "./sheet.js";

const LAYOUT_KEY = `shopsmith.grid.${config.url}`;

/** @type {Layout} One person's, unless a view is open. */
export const layout = {
  hidden: [],
  revealed: config.view?.shown ?? [],
  frozen: null,
  widths: [],
  ...(config.view ?? JSON.parse(localStorage.getItem(LAYOUT_KEY) ?? "{}")),
};
let viewColumns = config.view?.shown;

export const saveLayout = () => config.view || localStorage.setItem(LAYOUT_KEY, JSON.stringify(layout));
export const frozenCount = () => layout.frozen ?? Math.max(1, shown.columns.filter(({ key }) => key).length);
/** @returns {ViewLayout} */
export const viewLayout = () => ({
  shown: shown.columns.map(({ id }) => id),
  frozen: layout.frozen,
  widths: layout.widths,
});

/** The key first, wherever a file has it, so that it can be frozen. */
export function columnsInOrder() {
  // Where the key is a code, the derived column that puts it in words takes its place.
  const derivedRank = sheet.columns.some(({ key, coded }) => key && coded) ? -2 : 1;
  /** @param {Column} column */
  const rank = ({ coded, provenance, derived, key }) =>
    coded ? 3 : provenance ? 2 : derived ? derivedRank : key ? -1 : 0;
  /** @param {Column} column */
  const place = ({ index, shownAfter }) => (shownAfter ? columnNamed(shownAfter).index + 0.5 : index);
  return sheet.columns.toSorted((a, b) => rank(a) - rank(b) || place(a) - place(b));
}

/** @param {Column} column */
const isHidden = ({ id, startsHidden }) =>
  layout.hidden.includes(id) || (startsHidden && !layout.revealed.includes(id));

export function arrangeColumns() {
  if (viewColumns) layout.hidden = sheet.columns.map(({ id }) => id).filter((id) => !viewColumns.includes(id));
  viewColumns = null;
  shown.columns = columnsInOrder().filter((column, index) => index === 0 || !isHidden(column));
  saveLayout();
  emit("columns-arranged");
}

/** @param {Column[]} visible @param {Column[]} hidden */
export function showAndHide(visible, hidden) {
  const kept = layout.hidden.filter((id) => !visible.some((column) => column.id === id));
  layout.hidden = [...new Set([...kept, ...hidden.map(({ id }) => id)])];
  const revealed = visible.filter(({ startsHidden }) => startsHidden).map(({ id }) => id);
  layout.revealed = [...new Set([...layout.revealed, ...revealed])];
  arrangeColumns();
}

/** @param {string} name */
export function showColumn(name) {
  const column = columnNamed(name);
  if (column && !shown.columns.includes(column)) showAndHide([column], []);
}

on("columns", arrangeColumns);
