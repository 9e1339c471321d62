// Builds the grid's state as the server would send it. Each test file runs in a process of its own.
import { columnNamed, emit, sheet, shown, takeState } from "../../shop/static/shop/js/grid/sheet.js";

export const column = (name, more = {}) => ({ name, label: name, numeric: false, choices: [], ...more });

/** `rows` holds each row's cells by its uid. */
export function load(columns, rows = {}, { marks = [], unconfirmed = {} } = {}) {
  sheet.rows.clear();
  const sent = Object.entries(rows).map(([uid, cells]) => [uid, unconfirmed[uid] ?? [], ...cells]);
  takeState({ stamp: "first", revision: 1, columns, rows: sent, marks });
  showColumns(...columns.map(({ name }) => name));
  showRows(Object.keys(rows));
}

export function showColumns(...names) {
  shown.columns = names.map(columnNamed);
}

export function showRows(uids, blankUid = null) {
  const listed = blankUid ? [...uids, blankUid] : uids;
  Object.assign(shown, { uids: listed, rowIndex: new Map(listed.map((uid, index) => [uid, index])), blankUid });
  emit("rows-listed");
}
