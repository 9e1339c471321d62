// The banner under the grid: what is not saved, why, and the way to each cell that is in the way.

import { element, fill } from "../dom.js";
import { showColumn } from "./column-layout.js";
import { focusGrid } from "./editor.js";
import { cellText, discardUnsaved, retry, saving, unsavedCell } from "./saving.js";
import { select } from "./selection.js";
import { columnNamed, formatNumber, on, sheet, shown } from "./sheet.js";
import { showDiscarded } from "./undo.js";
import { frame, scrollToCell } from "./view.js";

const MOST_PROBLEMS = 100;
const LINES_IN_SIGHT = 4;
// No role, no draft, a module that is off: waiting will not mend these.
const SHUT_OUT = [403, 404, 409];
const banner = document.getElementById("grid-banner");
/** @type {unknown[]} */
let bannerFor = [];

/** @param {string} text @param {() => void} onclick */
const button = (text, onclick) => element("button", { className: "btn btn-sm", onclick }, text);
const columnIndexOf = (/** @type {string} */ name) => shown.columns.findIndex((column) => column.name === name);
const isInTable = (/** @type {Problem} */ { uid }) => shown.rowIndex.has(uid);
/** @param {Problem} problem */
const isHidden = (problem) => isInTable(problem) && columnNamed(problem.column) && columnIndexOf(problem.column) < 0;
const isStillToFill = (/** @type {Problem} */ { uid, column }) =>
  sheet.rows.get(uid)?.local && columnNamed(column) && !cellText(uid, columnNamed(column));

/** Those in hidden columns first, as nothing else shows them, and then from the top. */
function heldProblems() {
  const rank = (/** @type {Problem} */ problem) => (isHidden(problem) ? -1 : (shown.rowIndex.get(problem.uid) ?? -1));
  const ranked = saving.held.flatMap((change) => change.problems).map((problem) => ({ rank: rank(problem), problem }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ problem }) => problem);
}

/** @param {Problem} problem */
function problemLine(problem) {
  const { uid, column: name, message } = problem;
  if (!isInTable(problem)) return element("li", {}, message);
  const onclick = () => {
    showColumn(name);
    const column = Math.max(columnIndexOf(name), 0);
    select(shown.rowIndex.get(uid), column);
    scrollToCell(uid, column);
    focusGrid();
  };
  const row = fill(gettext("Row %(row)s"), { row: shown.rowIndex.get(uid) + 1 });
  const place = element("button", { onclick }, columnNamed(name) ? `${row}, ${columnNamed(name).label}` : row);
  const unhide = isHidden(problem) && element("button", { onclick }, gettext("Show this hidden column"));
  // No cell shows what was typed in a column that has since been deleted.
  const typed = !columnNamed(name) && unsavedCell(uid, name)?.text;
  return element("li", {}, place, ": ", message, " ", unhide, typed && element("code", {}, typed));
}

/** @param {Problem[]} problems */
function problemList(problems) {
  const more = formatNumber(problems.length - MOST_PROBLEMS);
  const rest = element("li", {}, fill(gettext("And %(count)s more, marked in the table."), { count: more }));
  const lines = problems.slice(0, MOST_PROBLEMS).map(problemLine);
  return element("ul", { className: "link-buttons" }, ...lines, problems.length > MOST_PROBLEMS && rest);
}

/** @param {Failure} failure */
function failureHeading({ message, status }) {
  if (!sheet.stamp) return `${message} ${gettext("The rows are loaded as soon as that is possible.")}`;
  if (SHUT_OUT.includes(status)) return `${message} ${gettext("Your values are not saved. You can still copy them.")}`;
  return `${message} ${gettext("Your values stay here, and are saved as soon as that is possible.")}`;
}

/** @param {Problem[]} problems */
function problemsHeading(problems) {
  const hidden = new Set(problems.filter(isHidden).map(({ column }) => columnNamed(column).label));
  if (hidden.size) {
    const columns = [...hidden].join(", ");
    return fill(gettext("This is not saved, because of a column that is hidden: %(columns)s."), { columns });
  }
  if (problems.every(isStillToFill)) return gettext("The new row is saved once its marked cells are filled.");
  if (!problems.some(isInTable)) return gettext("Nothing of this change is saved.");
  return gettext("Nothing of this change is saved. Mend the marked cells and all of it will be.");
}

function discard() {
  discardUnsaved();
  showDiscarded();
  focusGrid();
}

function showBanner() {
  const failure = sheet.stamp ? saving.failure : saving.readFailure;
  // Redrawn only when it would say something else, so that a button does not vanish under the pointer.
  const sources = [failure?.message, shown.uids, shown.columns, ...saving.held.map((change) => change.problems)];
  if (sources.length === bannerFor.length && sources.every((source, index) => source === bannerFor[index])) return;
  bannerFor = sources;
  const problems = failure ? [] : heldProblems();
  const incomplete = !failure && problems.every(isStillToFill);
  const heading = element("strong", {}, failure ? failureHeading(failure) : problemsHeading(problems));
  const total = formatNumber(problems.length);
  const count = problems.length > LINES_IN_SIGHT && ` ${fill(gettext("Problems: %(count)s"), { count: total })}`;
  banner.hidden = !failure && !problems.length;
  banner.classList.toggle("incomplete", incomplete);
  banner.replaceChildren(element("div", {}, heading, count, problemList(problems)));
  if (!sheet.stamp) return;
  if (!incomplete) banner.append(button(gettext("Try again"), retry));
  banner.append(button(gettext("Discard my values"), discard));
}

// The grid goes to what was refused, unless the designer has gone on to something else. The selection stays, or a key
// typed at that moment would land in another cell.
let goneOn = false;
on("entered", () => (goneOn = false));
for (const name of ["keydown", "mousedown"]) frame.addEventListener(name, () => (goneOn = true));
function showFirstProblem() {
  const first = heldProblems().find(isInTable);
  if (first && !goneOn) scrollToCell(first.uid, Math.max(columnIndexOf(first.column), 0));
}

on("repaint", showBanner);
on("columns-arranged", showBanner);
on("refused", () => setTimeout(showFirstProblem));
