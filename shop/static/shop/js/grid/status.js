// The lines under the grid: the derived values that are out of sight, how many rows, the selection's sum,
// and what is not saved and why.
import { element, fill } from "../dom.js";
import { rowCount, shown } from "./arrangement.js";
import { focusGrid } from "./editor.js";
import { pinning } from "./pinning.js";
import { cellText, discard, retry, saving, unsavedChanges } from "./saving.js";
import { activeCell, select, selected } from "./selection.js";
import { asDisplay, columnNamed, config, formatNumber, on, sheet, storedValue } from "./sheet.js";
import { scrollToCell } from "./view.js";

const MOST_PROBLEMS = 3;
const banner = document.getElementById("grid-banner");
let bannerFor = [];

function showCounts() {
  const total = [...sheet.rows.values()].filter((row) => !row.gone && !row.local).length;
  const counts = { shown: formatNumber(rowCount()), total: formatNumber(total) };
  const rows = rowCount() < total ? gettext("Rows: %(shown)s of %(total)s") : gettext("Rows: %(total)s");
  document.getElementById("grid-count").textContent = fill(rows, counts);
  document.getElementById("grid-empty").hidden = !sheet.stamp || total + rowCount() > 0;
}

function showDerived() {
  const line = document.getElementById("grid-derived");
  const figure = (column) => {
    const text = asDisplay(column, storedValue(activeCell()?.uid, column)) || "–";
    return element("span", { title: text }, `${column.label} `, element("strong", {}, text));
  };
  line.hidden = !pinning.outOfSight.length || !rowCount();
  line.replaceChildren(...pinning.outOfSight.map((index) => figure(shown.columns[index])));
}

function showSum() {
  const { uids, columns } = selected();
  const numbers = columns.flatMap((column) => (column.numeric ? uids.map((uid) => storedValue(uid, column)) : [])).filter(Number.isFinite);
  const sum = numbers.reduce((total, number) => total + number, 0);
  const short = (number) => formatNumber(Math.round(number * 100) / 100);
  const figures = { sum: short(sum), average: short(sum / numbers.length), count: short(numbers.length) };
  const text = fill(gettext("Sum %(sum)s · Average %(average)s · Count %(count)s"), figures);
  document.getElementById("grid-sum").textContent = numbers.length > 1 ? text : "";
}

function showSaved() {
  const status = document.getElementById("grid-saved");
  const state = saving.failure || saving.held.length ? "unsaved" : saving.queue.length ? "saving" : "saved";
  const words = { unsaved: gettext("Not saved"), saving: gettext("Saving…"), saved: gettext("All saved") };
  status.dataset.state = state;
  status.textContent = config.editable ? words[state] : gettext("You may look at this draft, but not change it.");
}

const button = (text, onclick) => element("button", { className: "btn btn-sm", onclick }, text);

function problemLine({ uid, column: name, message }) {
  const [row, column] = [shown.rowIndex.get(uid), shown.columns.findIndex((each) => each.name === name)];
  if (row === undefined) return element("li", {}, message);
  const onclick = () => {
    select(row, column);
    scrollToCell(uid, Math.max(column, 0));
    focusGrid();
  };
  const place = fill(gettext("Row %(row)s"), { row: row + 1 }) + (columnNamed(name) ? `, ${columnNamed(name).label}` : "");
  return element("li", {}, element("button", { onclick }, place), " ", message);
}

const isStillToFill = ({ uid, column }) => sheet.rows.get(uid)?.local && columnNamed(column) && !cellText(uid, columnNamed(column));

function showBanner() {
  const { failure } = saving;
  const problems = saving.held.flatMap((change) => change.problems);
  // Redrawn only when it would say something else, so that a button does not vanish under the pointer.
  const sources = [failure?.message, shown.uids, ...saving.held.map((change) => change.problems)];
  if (sources.length === bannerFor.length && sources.every((source, index) => source === bannerFor[index])) return;
  bannerFor = sources;
  banner.hidden = !failure && !problems.length;
  const incomplete = !failure && problems.every(isStillToFill);
  banner.classList.toggle("incomplete", incomplete);
  const lines = failure ? [] : problems.slice(0, MOST_PROBLEMS).map(problemLine);
  if (!failure && problems.length > MOST_PROBLEMS) {
    lines.push(element("li", {}, fill(gettext("And %(count)s more, marked in the table."), { count: problems.length - MOST_PROBLEMS })));
  }
  banner.replaceChildren(
    element("div", {}, element("strong", {}, bannerHeading(failure, incomplete)), element("ul", { className: "link-buttons" }, ...lines)),
    failure?.signIn ? element("a", { className: "btn btn-sm", href: location.href, target: "_blank" }, gettext("Sign in, in a new tab")) : "",
    incomplete ? "" : button(gettext("Try again"), retry),
    button(gettext("Discard my values"), () => {
      discard(unsavedChanges());
      focusGrid();
    }),
  );
}

function bannerHeading(failure, incomplete) {
  if (failure) return `${failure.message} ${gettext("Your values stay here, and are saved as soon as that is possible.")}`;
  if (incomplete) return gettext("The new row is saved once its marked cells are filled.");
  return gettext("Nothing of this change is saved. Mend the marked cells and all of it will be.");
}

on("repaint", () => [showCounts, showSum, showSaved, showBanner].forEach((show) => show()));
on("selection", showSum);
on("painted", showDerived);
