// A row's cells. They are ours, since Tabulator would make one for every column, but they wear its classes.
import { element } from "../dom.js";

export const NUMBER_WIDTH = 46;
/** @type {Slot} */
const ROW_NUMBER = { index: -1, left: -NUMBER_WIDTH, width: NUMBER_WIDTH, gap: 0 };
/** @type {WeakMap<HTMLElement, { plan: RowPlan, cells: Map<number, HTMLElement> }>} */
const built = new WeakMap();

/** @param {Column | undefined} column */
export function classOf(column) {
  if (!column) return "row-number";
  return column.derived ? "derived" : column.provenance ? "provenance" : "";
}

/** @param {number} index @param {RowPlan} plan */
function newCell(index, { columns, frozen }) {
  const column = columns[index];
  const alignment = column?.numeric ? "text-end" : column?.isTick ? "text-center" : "";
  const className = `tabulator-cell ${classOf(column)} ${alignment} ${index < frozen ? "tabulator-frozen" : ""}`;
  const cell = element("div", { className, role: "gridcell", ariaColIndex: String(index + 2) });
  cell.setAttribute("tabulator-field", column ? `c${index}` : "number");
  return cell;
}

/** By index in the plan's columns, with -1 for the row's number. Only what the plan has changed is touched.
 * @param {HTMLElement} row @param {RowPlan} plan */
export function cellsOf(row, plan) {
  const before = built.get(row);
  if (before?.plan === plan && row.firstChild) return before.cells;
  const isKept = row.firstChild && before?.plan.columns === plan.columns && before.plan.frozen === plan.frozen;
  if (!isKept) row.replaceChildren();
  const old = isKept ? before.cells : new Map();
  /** @type {Map<number, HTMLElement>} */
  const cells = new Map();
  /** @type {HTMLElement | null} */
  let previous = null;
  for (const { index, left, width, gap } of [ROW_NUMBER, ...plan.slots]) {
    const cell = old.get(index) ?? newCell(index, plan);
    const sticksAt = index < plan.frozen ? `${left + NUMBER_WIDTH}px` : "";
    Object.assign(cell.style, { width: `${width}px`, marginLeft: gap ? `${gap}px` : "", left: sticksAt });
    if (!old.has(index)) previous ? previous.after(cell) : row.prepend(cell);
    cells.set(index, cell);
    previous = cell;
  }
  for (const [index, cell] of old) if (!cells.has(index)) cell.remove();
  row.style.width = `${NUMBER_WIDTH + plan.width}px`;
  built.set(row, { plan, cells });
  return cells;
}
