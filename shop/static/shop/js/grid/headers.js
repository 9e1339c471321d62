// Column headings with their sort button and filter box, and the menu that hides and freezes columns.

import { element, fill } from "../dom.js";
import { arrangeColumns, arrangeRows, layout, query } from "./arrangement.js";
import { on, sheet, shown } from "./sheet.js";

const FILTER_DELAY_MS = 150;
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
  return element("div", { className: "heading" }, element("span", { title }, column.label), sort, filterBox(column));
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
  const choices =
    column.kind === "yes_no"
      ? [
          ["TRUE", "☑"],
          ["FALSE", "☐"],
        ]
      : column.choices;
  const options = [["", ""], ...choices.map(([value, label]) => [`=${value}`, label])];
  const box = choices.length
    ? element("select", {}, ...options.map(([value, label]) => element("option", { value }, label)))
    : element("input", { placeholder: column.numeric ? ">10" : "", title: gettext("fire, =fire, !fire, >10, 10..20") });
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

/** @param {Column} column */
function columnMenuLine(column) {
  const visible = element("input", { type: "checkbox", checked: shown.columns.includes(column) });
  visible.disabled = column === shown.columns[0];
  visible.onchange = () => {
    layout.hidden = [
      ...layout.hidden.filter((name) => name !== column.name),
      ...(visible.checked ? [] : [column.name]),
    ];
    arrangeColumns();
  };
  return element("label", {}, visible, " ", column.label);
}

on("columns-arranged", () => {
  const list = document.getElementById("column-list");
  // Redrawing would take the focus from the box that was just ticked.
  if (list.contains(document.activeElement)) return;
  const frozen = element("input", {
    type: "number",
    min: "0",
    max: "6",
    value: String(layout.frozen),
    className: "frozen-count",
  });
  frozen.oninput = () => {
    layout.frozen = Math.min(Number(frozen.value), Number(frozen.max));
    arrangeColumns();
  };
  list.replaceChildren(
    element("label", {}, gettext("Frozen columns"), " ", frozen),
    ...sheet.columns.map(columnMenuLine),
  );
});
