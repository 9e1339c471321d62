// Draws every <canvas data-chart> from the JSON of economy.tables.charts.Chart.
import { LARGE, largeNumber, shownLarge } from "./large-numbers.js";

const LIGHT = ["#4c56d6", "#e08a1e", "#1f9e89", "#c2418f", "#6b7280", "#7c9a1c"];
const DARK = ["#a3aaff", "#f3b45b", "#5fd0bd", "#f08cc4", "#a6a9b1", "#b9d65a"];
// Filled shapes only: a bar has no border to draw a star or a cross with.
/** @type {import("chart.js").PointStyle[]} */
const POINTS = ["circle", "rect", "triangle", "rectRot", "rectRounded"];
const MOST_NAMES = 12;
const compact = new Intl.NumberFormat(document.documentElement.lang, {
  notation: "compact",
  maximumSignificantDigits: 3,
});
// On a logarithmic axis, Chart.js would write a million as 1E6.
export const shortNumber = (/** @type {number} */ value) =>
  Math.abs(value) < LARGE ? compact.format(value) : shownLarge(largeNumber(value));

/** Chart.js would write a large number in full, or as 1.2E26.
 * @this {import("chart.js").Scale} @param {number | string} value @param {number} index @param {import("chart.js").Tick[]} ticks */
function linearTick(value, index, ticks) {
  const isLarge = ticks.some((tick) => Math.abs(tick.value) >= LARGE);
  return isLarge
    ? shortNumber(Number(value))
    : Chart.defaults.scales.linear.ticks.callback.call(this, value, index, ticks);
}

/** @param {import("chart.js").TooltipItem<"line">} item */
const tooltipLine = ({ dataset, parsed }) =>
  Math.abs(parsed.y) >= LARGE ? `${dataset.label}: ${shortNumber(parsed.y)}` : undefined;

/** The tooltip has the whole name.
 * @param {string} text @param {number} most */
function shortened(text, most) {
  const letters = [...String(text)];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : String(text);
}

/** @param {import("chart.js").Chart} chart */
function legendLabels(chart) {
  return Chart.defaults.plugins.legend.labels
    .generateLabels(chart)
    .map((each) => ({ ...each, text: shortened(each.text, 24) }));
}

/** Sets the type for the present theme, and gives its colours and the look of an axis. */
export function chartStyle() {
  const dark = document.documentElement.dataset.bsTheme === "dark";
  Chart.defaults.color = dark ? "#a6a9b1" : "#5f6570";
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.font.size = 11;
  /** @param {string} text @param {boolean} lines */
  const axis = (text, lines) => ({
    title: { display: Boolean(text), text: shortened(text, 28) },
    grid: { display: lines, color: dark ? "#3b3b40" : "#e9ebef" },
  });
  return { palette: dark ? DARK : LIGHT, axis };
}

/** @param {HTMLCanvasElement} canvas */
function draw(canvas) {
  /** @type {ChartSpec} */
  const { labels, series, xTitle, yTitle, stacked, logarithmic } = JSON.parse(canvas.dataset.chart);
  const { palette, axis } = chartStyle();
  Chart.getChart(canvas)?.destroy();
  const named = labels.some((label) => Number.isNaN(Number(label)));
  const xTicks = {
    maxRotation: named ? 50 : 0,
    // A number that is left out can be guessed, and a name cannot.
    autoSkip: !named || labels.length > MOST_NAMES,
    autoSkipPadding: 10,
    callback: (/** @type {string | number} */ index) => shortened(labels[Number(index)], 14),
  };
  new Chart(canvas, {
    data: {
      labels,
      datasets: series.map(({ label, values, kind, dashed }, index) => ({
        type: kind,
        label,
        data: values,
        borderColor: palette[index % palette.length],
        backgroundColor: palette[index % palette.length],
        borderWidth: kind === "line" ? 2 : 0,
        borderDash: dashed ? [5, 4] : [],
        pointStyle: POINTS[index % POINTS.length],
        pointRadius: labels.length > 40 ? 0 : 2.5,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: {
        tooltip: { callbacks: { label: tooltipLine } },
        legend: {
          display: series.length > 1,
          labels: { usePointStyle: true, boxHeight: 7, generateLabels: legendLabels },
        },
      },
      scales: {
        x: { ...axis(xTitle, false), stacked, ticks: xTicks },
        y: {
          ...axis(yTitle, true),
          stacked,
          ...(logarithmic
            ? { type: "logarithmic", ticks: { callback: (value) => shortNumber(Number(value)) } }
            : { type: "linear", beginAtZero: true, ticks: { callback: linearTick } }),
        },
      },
    },
  });
}

/** @param {ParentNode} root */
export function drawCharts(root) {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  root.querySelectorAll("canvas[data-chart]").forEach(draw);
}
