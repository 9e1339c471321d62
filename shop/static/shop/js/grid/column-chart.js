// Any number column charted against another, for the rows on screen, with the released values behind them.
import { chartStyle, shortNumber } from "../charts.js";
import { element, fill } from "../dom.js";
import { rememberInAddress } from "./arrangement.js";
import { changedPoints, pointsOf, thinned } from "./chart-points.js";
import { focusGrid } from "./editor.js";
import { activeCell, select, selected } from "./selection.js";
import { fetchJson } from "./server.js";
import { asDisplay, formatNumber, on, rowCount, rowTitle, sheet, shown, storedValue } from "./sheet.js";
import { scrollToCell } from "./view.js";

const REDRAW_MS = 80;
const address = new URLSearchParams(location.search);
const panel = document.getElementById("column-chart");
const form = document.getElementById("chart-form");
const canvas = panel.querySelector("canvas");
const caption = panel.querySelector("figcaption");
/** By column name. An empty `x` is the order of the rows on screen. */
const axes = { y: address.get("chart") ?? "", x: address.get("against") ?? "" };
/** @type {{ asked?: string, title?: string, rows?: [uid: string, x: Value, y: Value][], failure?: Failure }} */
let released = {};
/** @type {unknown[]} */
let drawnFor = [];
let timer = 0;

const numberColumns = () => sheet.columns.filter(({ numeric }) => numeric);
const numberColumn = (/** @type {string} */ name) => numberColumns().find((column) => column.name === name);

/** Opens on the selected column: against the other one where two are selected, or else a key that is a number. */
export function toggleChart() {
  panel.hidden = !panel.hidden;
  const picked = selected().columns.filter(({ numeric }) => numeric);
  const y = picked.findLast(({ key }) => !key) ?? numberColumn(axes.y) ?? numberColumns().find(({ key }) => !key);
  const x = picked.find((column) => column !== y) ?? numberColumn(axes.x) ?? numberColumns().findLast(({ key }) => key);
  Object.assign(axes, { y: (y ?? x)?.name ?? "", x: (y && x !== y && x?.name) || "" });
  followAxes();
}

function followAxes() {
  const options = () => numberColumns().map(({ name, label }) => element("option", { value: name }, label));
  form.elements.y.replaceChildren(...options());
  form.elements.x.replaceChildren(element("option", { value: "" }, gettext("Row number")), ...options());
  [form.elements.x.value, form.elements.y.value] = [numberColumn(axes.x) ? axes.x : "", axes.y];
  document.querySelector('[data-command="chart"]').ariaPressed = String(!panel.hidden);
  rememberInAddress([
    ["chart", !panel.hidden && axes.y],
    ["against", !panel.hidden && axes.x],
    ["log", !panel.hidden && form.elements.log.checked && "1"],
  ]);
  drawnFor = [];
  draw();
}

async function fetchReleased() {
  const asked = String(new URLSearchParams({ x: form.elements.x.value, y: axes.y }));
  if (released.asked === asked) return;
  released = { asked };
  const answer = await fetchJson(`released/?${asked}`);
  if (released.asked !== asked) return;
  released = { asked, ...answer };
  draw();
}

/** Those of the rows on screen. With no filter, also those of rows that have been deleted since.
 * @param {Column | undefined} x */
function releasedPoints(x) {
  const isAll = [...sheet.rows.values()].every(({ uid, gone, local }) => gone || local || shown.rowIndex.has(uid));
  const rows = (released.rows ?? []).filter(([uid]) => shown.rowIndex.has(uid) || (isAll && x));
  return pointsOf(rows.map(([uid, across, up]) => [uid, x ? across : shown.rowIndex.get(uid) + 1, up]));
}

/** @param {Point[]} now @param {Point[]} changed */
function captionFor(now, changed) {
  if (!now.length) return gettext("There is nothing to draw yet.");
  if (!released.rows) return released.failure?.message ?? "…";
  if (!released.title) return gettext("Nothing is released yet, so there are no values to compare with.");
  const words = gettext("Points: %(count)s. New or changed since %(release)s: %(changed)s.");
  return fill(words, {
    count: formatNumber(now.length),
    release: released.title,
    changed: formatNumber(changed.length),
  });
}

function draw() {
  const sources = [sheet.stamp, shown.uids, released, activeCell()?.uid];
  if (panel.hidden || sources.every((source, at) => source === drawnFor[at])) return;
  drawnFor = sources;
  const [x, y] = [numberColumn(axes.x), numberColumn(axes.y)];
  Chart.getChart(canvas)?.destroy();
  if (!y) return caption.replaceChildren(gettext("Choose a column of numbers."));
  fetchReleased();
  const uids = shown.uids.slice(0, rowCount());
  const now = pointsOf(uids.map((uid, at) => [uid, x ? storedValue(uid, x) : at + 1, storedValue(uid, y)]));
  const before = releasedPoints(x);
  const changed = changedPoints(now, before);
  caption.textContent = captionFor(now, changed);
  canvas.ariaLabel = `${y.label} × ${x?.label ?? gettext("Row number")}`;
  plot(x, y, { now, before, changed: before.length ? changed : [] });
}

/** @param {Column | undefined} x @param {Column} y @param {Record<"now" | "before" | "changed", Point[]>} points */
function plot(x, y, { now, before, changed }) {
  const { palette, axis } = chartStyle();
  const logarithmic = form.elements.log.checked;
  const size = now.length > 500 ? 1.5 : 3;
  const mine = now.filter(({ uid }) => uid === activeCell()?.uid);
  const ticks = { callback: (/** @type {string | number} */ value) => shortNumber(Number(value)) };
  /** @type {import("chart.js").ChartDataset<"scatter", Point[]>[]} The first is drawn on top. */
  const datasets = [
    { label: gettext("Selected row"), data: mine, pointStyle: "rectRot", pointRadius: 7, backgroundColor: palette[1] },
    {
      label: gettext("Changed"),
      data: thinned(changed, logarithmic),
      pointStyle: "triangle",
      pointRadius: size + 3,
      backgroundColor: palette[3],
    },
    { label: gettext("Now"), data: thinned(now, logarithmic), pointRadius: size, backgroundColor: palette[0] },
    { label: released.title, data: thinned(before, logarithmic), pointRadius: size + 2, ...ring(palette[4]) },
  ];
  /** @param {import("chart.js").TooltipItem<"scatter">} item */
  const label = ({ raw, dataset }) => {
    const point = /** @type {Point} */ (raw);
    const row = shown.rowIndex.has(point.uid) ? rowTitle(point.uid) : gettext("Deleted since");
    return `${row}: ${asDisplay(y, point.y)} (${dataset.label})`;
  };
  new Chart(canvas, {
    type: "scatter",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", intersect: false },
      onClick: (_, [hit]) => hit && goToRow(datasets[hit.datasetIndex].data[hit.index].uid, y),
      plugins: {
        legend: {
          labels: { usePointStyle: true, boxHeight: 7, filter: (item) => datasets[item.datasetIndex].data.length > 0 },
        },
        tooltip: { callbacks: { label } },
      },
      scales: {
        x: { ...axis(x?.label ?? gettext("Row number"), true), type: "linear" },
        y: { ...axis(y.label, true), ...(logarithmic ? { type: "logarithmic", ticks } : { type: "linear" }) },
      },
    },
  });
}

/** A released value is told by its shape too: a value that is unchanged sits in its ring. */
const ring = (/** @type {string} */ colour) => ({ borderColor: `${colour}66`, backgroundColor: "transparent" });

/** @param {string} uid @param {Column} column */
function goToRow(uid, column) {
  if (!shown.rowIndex.has(uid)) return;
  select(shown.rowIndex.get(uid), Math.max(shown.columns.indexOf(column), 0));
  scrollToCell(uid, activeCell().columnIndex);
  focusGrid();
}

panel.hidden = !axes.y;
form.elements.log.checked = address.has("log");
form.addEventListener("change", () => {
  Object.assign(axes, { x: form.elements.x.value, y: form.elements.y.value });
  followAxes();
});
document.addEventListener("theme-changed", followAxes);
on("columns", () => {
  Object.assign(axes, { x: sheet.renamed.get(axes.x) ?? axes.x, y: sheet.renamed.get(axes.y) ?? axes.y });
  followAxes();
});
on("painted", () => {
  clearTimeout(timer);
  timer = setTimeout(draw, REDRAW_MS);
});
