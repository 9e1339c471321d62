// Draws every <canvas data-chart> from the JSON of economy.tables.charts.Chart.
import { LARGE, largeNumber, shownLarge } from "./large-numbers.js";

const LIGHT = ["#4c56d6", "#e08a1e", "#1f9e89", "#c2418f", "#6b7280", "#7c9a1c"];
const DARK = ["#a3aaff", "#f3b45b", "#5fd0bd", "#f08cc4", "#a6a9b1", "#b9d65a"];
// Filled shapes only: a bar has no border to draw a star or a cross with.
/** @type {import("chart.js").PointStyle[]} */
const POINTS = ["circle", "rect", "triangle", "rectRot", "rectRounded"];
const MOST_NAMES = 12;
const LEGEND_LINE_PX = 21;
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

/** A series as it was is dashed, or an outline, in the colour of what it became. Alone, it is grey.
 * @param {ChartSpec["series"]} series @param {string[]} palette @param {number} points @param {number} width */
function datasetsOf(series, palette, points, width) {
  const present = series.filter(({ earlier }) => !earlier);
  return series.map((each, at) => {
    const { label, values, kind, dashed, earlier } = each;
    const index = present.indexOf(earlier ? series[at + 1] : each);
    const colour = earlier && present.length === 1 ? String(Chart.defaults.color) : palette[index % palette.length];
    return {
      type: kind,
      label: earlier ? `${label} (${gettext("Before")})` : label,
      data: values,
      maxBarThickness: present.length < series.length ? 40 : 64,
      borderColor: colour,
      backgroundColor: earlier ? `${colour}22` : colour,
      borderWidth: kind === "line" ? 2 : Number(earlier),
      borderDash: dashed || earlier ? [5, 4] : [],
      pointStyle: POINTS[index % POINTS.length],
      pointRadius: points > 40 || (points > 12 && width / points < 13) || (earlier && points > 20) ? 0 : 2.5,
      order: earlier && kind === "line" ? 1 : 0,
      // Two states need not have been sampled at the same places.
      spanGaps: present.length < series.length,
    };
  });
}

/** @param {HTMLCanvasElement} canvas */
function draw(canvas) {
  /** @type {ChartSpec} */
  const { labels, series, xTitle, yTitle, stacked, logarithmic, toScale } = JSON.parse(canvas.dataset.chart);
  const { palette, axis } = chartStyle();
  Chart.getChart(canvas)?.destroy();
  const named = labels.some((label) => Number.isNaN(Number(label)));
  const width = canvas.parentElement.clientWidth;
  const longestName = Math.max(15, Math.floor(width / labels.length / 9));
  const areWhole = series.every(({ values }) => values.every((value) => value === null || Number.isInteger(value)));
  const xTicks = {
    maxRotation: named ? 50 : 0,
    // A number that is left out can be guessed, and a name cannot.
    autoSkip: !named || labels.length > MOST_NAMES,
    autoSkipPadding: 10,
    callback: (/** @type {string | number} */ index) => shortened(labels[Number(index)], longestName),
  };
  const precision = labels.map(Number).every(Number.isInteger) ? 0 : undefined;
  // Given its ends, Chart.js leaves out a round number that would run into one.
  const ends = { min: Math.min(...labels.map(Number)), max: Math.max(...labels.map(Number)) };
  /** @type {(string | number)[]} */
  const places = toScale ? labels.map(Number) : labels;
  const chart = new Chart(canvas, {
    data: { labels: places, datasets: datasetsOf(series, palette, labels.length, width) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: {
        tooltip: { callbacks: { label: tooltipLine } },
        legend: {
          display: series.length > 1 && (series.length > 2 || !series[0].earlier || series[0].label !== yTitle),
          labels: {
            usePointStyle: true,
            boxHeight: 7,
            generateLabels: legendLabels,
            filter: ({ datasetIndex }) => !series[datasetIndex].earlier,
          },
        },
      },
      scales: {
        x: toScale
          ? {
              ...axis(xTitle, false),
              type: "linear",
              ...(labels.length > 1 && ends),
              ticks: { maxRotation: 0, precision },
            }
          : { ...axis(xTitle, false), stacked, ticks: xTicks },
        y: {
          ...axis(yTitle, true),
          stacked,
          ...(logarithmic
            ? { type: "logarithmic", ticks: { callback: (value) => shortNumber(Number(value)) } }
            : {
                type: "linear",
                beginAtZero: true,
                ticks: { callback: linearTick, precision: areWhole ? 0 : undefined },
              }),
        },
      },
    },
  });
  // A legend of several lines makes the chart taller, where it would otherwise flatten the curves.
  const more = Math.max(0, (chart.legend?.height ?? 0) - 2 * LEGEND_LINE_PX);
  canvas.parentElement.style.setProperty("--long-legend", `${more && more + LEGEND_LINE_PX / 2}px`);
}

/** @param {ParentNode} root */
export function drawCharts(root) {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  root.querySelectorAll("canvas[data-chart]").forEach(draw);
}
