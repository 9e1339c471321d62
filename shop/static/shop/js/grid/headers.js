// Column headings with their sort button and filter box.

import { element, fill } from "../dom.js";
import { arrangeRows, query } from "./arrangement.js";

const FILTER_DELAY_MS = 150;
const TICKS = Object.entries({ TRUE: "☑", FALSE: "☐" });
let filterTimer = 0;

export function filterSoon() {
  clearTimeout(filterTimer);
  filterTimer = setTimeout(arrangeRows, FILTER_DELAY_MS);
}

/** @param {Column} column */
export function columnHeader(column) {
  const sortLabel = fill(gettext("Sort by %(column)s"), { column: column.label });
  const sort = element("button", {
    className: "sort",
    ariaLabel: sortLabel,
    title: sortLabel,
    onclick: () => sortBy(column),
  });
  sort.dataset.column = column.name;
  paintSortButton(sort);
  const title = column.derived ? gettext("Worked out from other columns") : `${column.name}\n${column.help}`.trim();
  const sign = column.formula && formulaButton(column, "formula-sign");
  const label = element("span", { title }, sign, column.label);
  return element("div", { className: "heading" }, label, sort, filterBox(column));
}

/** formula-editor.js opens the column's formula when it is pressed.
 * @param {Column} column @param {string} className */
export function formulaButton({ id, label, formula }, className) {
  const ariaLabel = fill(gettext("Formula of %(column)s"), { column: label });
  const button = element("button", { className, ariaLabel, title: formula ? `= ${formula}` : ariaLabel }, "ƒ");
  button.dataset.formulaOf = id;
  return button;
}

/** @param {Column} column */
function sortBy({ name }) {
  const again = query.sort === name;
  Object.assign(query, { sort: again && query.descending ? null : name, descending: again && !query.descending });
  arrangeRows();
  document.querySelectorAll(".heading .sort").forEach(paintSortButton);
}

/** @param {HTMLElement} button */
function paintSortButton(button) {
  const sorted = button.dataset.column === query.sort;
  button.textContent = sorted ? (query.descending ? "↓" : "↑") : "↕";
  button.classList.toggle("sorted", sorted);
}

/** @param {Column} column */
function filterBox(column) {
  const choices = column.isTick ? TICKS : column.choices;
  const options = [["", ""], ...choices.map(([value, label]) => [`=${value}`, label]), ["=", gettext("(empty)")]];
  const placeholder = column.numeric ? ">10" : column.isMoment ? ">2026-12" : "";
  const box = choices.length
    ? element("select", {}, ...options.map(([value, label]) => element("option", { value }, label)))
    : element("input", { placeholder, title: gettext("fire, =fire, !fire, >10, 10..20") });
  return Object.assign(box, {
    className: "column-filter",
    ariaLabel: fill(gettext("Filter %(column)s"), { column: column.label }),
    value: query.filters.get(column.name) ?? "",
    oninput: () => {
      query.filters.set(column.name, box.value);
      filterSoon();
    },
  });
}
