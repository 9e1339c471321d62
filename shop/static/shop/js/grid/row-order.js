// The order of a table that keeps one of its own. Saved rows have places; an unsaved one stands above another, or last.
import { addLocalRow, emit, sheet } from "./sheet.js";

/** @param {Row} first @param {Row} second */
function byPlace(first, second) {
  const at = first.place.findIndex((step, index) => step !== second.place[index]);
  if (at >= 0) return at < second.place.length ? first.place[at] - second.place[at] : 1;
  return first.place.length - second.place.length || (first.uid < second.uid ? -1 : 1);
}

/** The first saved row below an unsaved one, if there is any.
 * @param {string} uid */
export function savedRowBelow(uid) {
  let row = sheet.rows.get(uid);
  while (row?.local) row = sheet.rows.get(row.above);
  return row?.uid;
}

/** @param {Row[]} rows */
export function inOwnOrder(rows) {
  const unsaved = rows.filter((row) => row.local);
  const uids = new Set(unsaved.length ? rows.map(({ uid }) => uid) : []);
  /** @type {Map<string | null, Row[]>} By the row that they stand above. */
  const over = new Map();
  for (const row of unsaved) {
    const below = uids.has(row.above) ? row.above : null;
    if (!over.has(below)) over.set(below, []);
    over.get(below).push(row);
  }
  /** @param {Row} row @returns {Row[]} */
  const withThoseAbove = (row) => {
    const run = [row];
    for (const each of run) run.push(...(over.get(each.uid) ?? []));
    return run.reverse();
  };
  const ordered = [...rows.filter((row) => !row.local).sort(byPlace), ...(over.get(null) ?? [])];
  return unsaved.length ? ordered.flatMap(withThoseAbove) : ordered;
}

/** Adds empty, unsaved rows directly above this one, and returns their uids.
 * @param {string} below @param {number} count */
export function insertAbove(below, count) {
  const uids = Array.from({ length: count }, () => addLocalRow());
  for (const row of sheet.rows.values()) if (row.above === below) row.above = uids[0];
  for (const [at, uid] of uids.entries()) sheet.rows.get(uid).above = uids[at + 1] ?? below;
  return uids;
}

/** Takes inserted rows that were never saved off the screen. Those above them close up.
 * @param {string[]} uids */
export function withdrawInserted(uids) {
  for (const row of uids.map((uid) => sheet.rows.get(uid))) if (row.above) row.gone = true;
  emit("rows");
}
