// The proposed tables of an import: their list, and the controls of the one that is open.
import { element } from "./dom.js";
import { tableControls } from "./new-table-controls.js";
import { Corrections } from "./new-table-corrections.js";

const form = document.getElementById("import-form");
const corrections = new Corrections();
/** @type {import("./new-table-controls.js").Proposed} */
let proposed = null;
let openSheet = "";
/** @type {Map<string, number[]>} The doubtful columns first, as each table was first shown: a correction moves none. */
const columnOrders = new Map();
/** @type {number[]} */
let scrolls = [];

const lines = () => [...form.querySelectorAll("[data-sheet]")];
const scrollers = () => [...form.querySelectorAll("#new-table-list, #new-table")];
const corrected = () => form.dispatchEvent(new Event("corrected"));

export function forgetCorrections() {
  corrections.clear();
  columnOrders.clear();
  openSheet = "";
}

/** @param {string} name A proposed table's. @param {string} rows */
export function skipRows(name, rows) {
  const table = proposed?.tables.find((each) => each.name === name);
  if (!table) return;
  const reading = corrections.of(table.sheet);
  reading.skip_rows = [reading.skip_rows?.trim(), rows].filter(Boolean).join(", ");
}

function draw() {
  if (!lines().some((line) => line.dataset.sheet === openSheet)) openSheet = lines()[0].dataset.sheet;
  for (const line of lines()) line.ariaCurrent = line.dataset.sheet === openSheet ? "true" : null;
  const table = proposed.tables.find(({ sheet }) => sheet === openSheet);
  const place = document.getElementById("new-table");
  if (!table) return place.replaceChildren(element("p", { className: "empty-state" }, place.dataset.unread));
  if (columnOrders.get(openSheet)?.length !== table.columns.length) {
    const ordered = table.columns.toSorted(
      (one, other) => Math.sign(other.doubts.length) - Math.sign(one.doubts.length),
    );
    columnOrders.set(
      openSheet,
      ordered.map(({ index }) => index),
    );
  }
  const order = columnOrders.get(openSheet);
  const columns = table.columns.toSorted((one, other) => order.indexOf(one.index) - order.indexOf(other.index));
  place.replaceChildren(...tableControls({ ...table, columns }, corrections.of(openSheet), proposed));
}

function filter() {
  const words = document.getElementById("new-table-input").value.trim().toLowerCase();
  for (const line of lines()) line.hidden = !line.textContent.toLowerCase().includes(words);
}

form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.formData.set("new_table_corrections", JSON.stringify(corrections));
});

form.addEventListener("htmx:beforeSwap", () => (scrolls = scrollers().map((each) => each.scrollTop)));

form.addEventListener("htmx:afterSwap", () => {
  proposed = JSON.parse(document.getElementById("proposed-tables")?.textContent ?? "null");
  if (!proposed) return;
  const moved = proposed.tables.filter(({ sheet, columns }) => {
    const headers = [];
    for (const { index, header } of columns) headers[index] = header;
    return corrections.follow(sheet, headers);
  });
  draw();
  for (const [place, scroller] of scrollers().entries()) scroller.scrollTop = scrolls[place] ?? 0;
  // Once typed-values.js has put its words back.
  setTimeout(filter);
  if (moved.length) corrected();
});

form.addEventListener("input", ({ target }) => target.id === "new-table-input" && filter());

form.addEventListener("click", ({ target }) => {
  const line = target.closest("[data-sheet]");
  if (!line) return;
  if (target.matches("input[type=checkbox]")) {
    corrections.of(line.dataset.sheet).skip = !target.checked;
  } else {
    openSheet = line.dataset.sheet;
    draw();
    document.getElementById("new-table").scrollTop = 0;
  }
});
