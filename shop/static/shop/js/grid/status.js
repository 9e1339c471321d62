// The lines under the grid: the derived values that are out of sight, how many rows, the selection's sum,
// and whether all is saved.
import { element, fill } from "../dom.js";
import { shownLarge } from "../large-numbers.js";
import { config } from "./config.js";
import { pinning } from "./pinning.js";
import { saving } from "./saving.js";
import { activeCell, selected } from "./selection.js";
import { asDisplay, formatNumber, largeIn, on, rowCount, sheet, shown, storedValue } from "./sheet.js";

function showCounts() {
  const total = [...sheet.rows.values()].filter((row) => !row.gone && !row.local).length;
  const counts = { shown: formatNumber(rowCount()), total: formatNumber(total) };
  const rows = rowCount() < total ? gettext("Rows: %(shown)s of %(total)s") : gettext("Rows: %(total)s");
  document.getElementById("grid-count").textContent = fill(rows, counts);
  document.getElementById("grid-empty").hidden = !sheet.stamp || total + rowCount() > 0;
}

function showDerived() {
  const line = document.getElementById("grid-derived");
  const figure = (/** @type {Column} */ column) => {
    const text = asDisplay(column, storedValue(activeCell()?.uid, column)) || "–";
    return element("span", { title: text }, `${column.label} `, element("strong", {}, text));
  };
  line.hidden = !pinning.outOfSight.length || !rowCount();
  line.replaceChildren(...pinning.outOfSight.map((index) => figure(shown.columns[index])));
}

function showSum() {
  const { uids, columns } = selected();
  /** @param {Column} column */
  const valuesIn = (column) => uids.map((uid) => largeIn(column, storedValue(uid, column)) ?? storedValue(uid, column));
  const values = columns.flatMap((column) => (column.numeric ? valuesIn(column) : []));
  const small = values.filter((value) => typeof value === "number");
  const large = values.filter((value) => typeof value === "bigint");
  const [count, sum] = [small.length + large.length, small.reduce((total, number) => total + number, 0)];
  const whole = large.reduce((total, number) => total + number, BigInt(Math.round(sum)));
  const short = (/** @type {number} */ parts) =>
    large.length ? shownLarge(whole / BigInt(parts)) : formatNumber(Math.round((sum / parts) * 100) / 100);
  const figures = { sum: short(1), average: short(count), count: formatNumber(count) };
  const text = fill(gettext("Sum %(sum)s · Average %(average)s · Count %(count)s"), figures);
  document.getElementById("grid-sum").textContent = count > 1 ? text : "";
}

function showSaved() {
  const status = document.getElementById("grid-saved");
  const state = saving.failure || saving.held.length ? "unsaved" : saving.queue.length ? "saving" : "saved";
  const words = { unsaved: gettext("Not saved"), saving: gettext("Saving…"), saved: gettext("All saved") };
  status.dataset.state = state;
  const whyNot = config.hasViewpoint
    ? gettext("Only to look at")
    : gettext("You may look at this draft, but not change it.");
  status.textContent = config.editable ? words[state] : whyNot;
}

for (const show of [showCounts, showSum, showSaved]) on("repaint", () => sheet.stamp && show());
on("selection", showSum);
on("painted", showDerived);
