// From a cell to a row's page: that of the row which a reference points to, or that of the cell's own row.
import { element } from "../dom.js";
import { config } from "./config.js";
import { focusGrid } from "./editor.js";
import { answered, unsavedCell } from "./saving.js";
import { activeCell } from "./selection.js";
import { nameBeside, on, sheet, storedValue, targetsOf } from "./sheet.js";

const button = /** @type {HTMLAnchorElement} */ (document.getElementById("cell-link"));
const menu = document.getElementById("cell-targets");

/** @param {Column} column @param {string} key */
const targetUrl = (column, key) => `${config.url}referred/?${new URLSearchParams({ column: column.name, key })}`;

/** Once what has been typed is saved.
 * @param {() => string | undefined} address */
async function leaveFor(address) {
  await answered();
  if (address()) location.assign(address());
}

function activeTargets() {
  const { uid, column } = activeCell() ?? {};
  const found = uid && !unsavedCell(uid, column.name) ? targetsOf(column, storedValue(uid, column)) : [];
  return found.map((target) => ({ ...target, url: targetUrl(column, target.key) }));
}

/** @param {Column} column @param {string} key */
export const openTarget = (column, key) => leaveFor(() => targetUrl(column, key));

export function openRow(uid = activeCell()?.uid) {
  leaveFor(() => (sheet.rows.has(uid) && !sheet.rows.get(uid).local ? `${config.url}row/${uid}/` : undefined));
}

/** A list offers its rows to choose from. A cell that points to none opens its own row. */
export async function openActiveCell() {
  await answered();
  const targets = activeTargets();
  if (!targets.length) return openRow();
  if (targets.length === 1) return location.assign(targets[0].url);
  menu.replaceChildren(...targets.map((each) => element("a", { href: each.url }, `${nameBeside(each)} ${each.key}`)));
  menu.hidden = false;
  menu.querySelector("a").focus();
}

button.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openActiveCell();
});
menu.addEventListener("keydown", (event) => {
  const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
  if (event.key === "Escape") focusGrid();
  if (next === undefined) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (next)?.focus();
});
menu.addEventListener(
  "focusout",
  ({ relatedTarget }) => (menu.hidden = !menu.contains(/** @type {Node} */ (relatedTarget))),
);
on("painted", () => {
  const [first] = activeTargets();
  button.hidden = !first;
  if (first) button.href = first.url;
});
