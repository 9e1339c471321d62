// The menu that finds, hides and freezes columns, and the form that saves them as a view.
import { element, fill } from "../dom.js";
import {
  arrangeColumns,
  columnsInOrder,
  frozenCount,
  layout,
  showAndHide,
  showColumn,
  viewLayout,
} from "./column-layout.js";
import { config } from "./config.js";
import { focusGrid } from "./editor.js";
import { formulaButton } from "./headers.js";
import { activeCell, select } from "./selection.js";
import { on, shown } from "./sheet.js";
import { scrollToCell } from "./view.js";

const menu = /** @type {HTMLDetailsElement} */ (document.getElementById("column-menu"));
const finder = document.getElementById("column-input");
const list = document.getElementById("column-list");
const frozen = document.getElementById("frozen-input");
const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().replace(/[\s_]/g, "");

/** Commas part several words, any of which will do. */
function found() {
  const words = fold(finder.value).split(",").filter(Boolean);
  /** @param {Column} column */
  const holdsAWord = ({ label, name }) => words.some((word) => fold(label).includes(word) || fold(name).includes(word));
  return columnsInOrder().filter((column) => !words.length || holdsAWord(column));
}

/** @param {Column} column */
function goTo(column) {
  showColumn(column.name);
  select(activeCell()?.rowIndex ?? 0, shown.columns.indexOf(column));
  scrollToCell(activeCell()?.uid, activeCell()?.columnIndex);
  focusGrid();
}

/** @param {Column} column */
function line(column) {
  const visible = element("input", { type: "checkbox", checked: shown.columns.includes(column) });
  visible.disabled = column === shown.columns[0];
  visible.onchange = () => (visible.checked ? showAndHide([column], []) : showAndHide([], [column]));
  const title = fill(gettext("Go to %(column)s"), { column: column.label });
  const go = element("button", { title, ariaLabel: title, onclick: () => goTo(column) }, "→");
  const formula = config.editable && column.computable && formulaButton(column, column.formula ? "has-formula" : "");
  return element("div", {}, element("label", {}, visible, " ", column.label), formula, go);
}

function drawList() {
  const lines = found().map(line);
  list.replaceChildren(...(lines.length ? lines : [element("p", {}, gettext("No column matches."))]));
  frozen.value = String(frozenCount());
}

export function findColumn() {
  menu.open = true;
  finder.select();
}

export const showAllColumns = () => showAndHide(columnsInOrder(), []);

/** The key stays. With nothing typed, only the key does, and the designer ticks the others. */
export function showFoundColumns() {
  const kept = [...(finder.value.trim() ? found() : []), ...columnsInOrder().filter(({ key }) => key)];
  showAndHide(
    kept,
    columnsInOrder().filter((column) => !kept.includes(column)),
  );
}

menu.addEventListener("toggle", () => {
  if (!menu.open) return;
  drawList();
  if (!list.contains(document.activeElement)) finder.focus();
});
finder.addEventListener("input", drawList);
finder.addEventListener("keydown", (event) => {
  const columns = found();
  if (event.key !== "Enter" || !columns.length) return;
  event.preventDefault();
  goTo(columns.find(({ label }) => fold(label) === fold(finder.value)) ?? columns[0]);
});
frozen.addEventListener("input", () => {
  const count = Number.parseInt(frozen.value.normalize("NFKC"), 10);
  layout.frozen = Number.isNaN(count) ? null : Math.max(0, Math.min(count, Number(frozen.dataset.most)));
  arrangeColumns();
});
document.getElementById("view-form")?.addEventListener("submit", ({ target: { elements } }) => {
  elements.layout.value = JSON.stringify(viewLayout());
  elements.query.value = location.search.slice(1);
});
on("columns-arranged", () => {
  const total = columnsInOrder().length;
  document.getElementById("column-count").textContent =
    shown.columns.length < total ? `${shown.columns.length}/${total}` : "";
  // Redrawing would take the focus from the box that was just ticked.
  if (menu.open && !menu.contains(document.activeElement)) drawList();
});
