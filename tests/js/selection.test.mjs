import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import {
  activeCell,
  bounds,
  extendTo,
  select,
  selectColumns,
  selected,
} from "../../shop/static/shop/js/grid/selection.js";
import { emit } from "../../shop/static/shop/js/grid/sheet.js";
import { column, load, showColumns, showRows } from "./sheets.mjs";

beforeEach(() => load([column("x"), column("y"), column("z")], { a: [], b: [], c: [] }));
const active = () => `${activeCell().uid} ${activeCell().column.name}`;

test("a range is the same from either corner, and typing goes where it began", () => {
  select(2, 2);
  extendTo(1, 0);
  assert.deepEqual([bounds(), active()], [{ top: 1, bottom: 2, left: 0, right: 2 }, "c z"]);
});

test("a move stops at the edge", () => {
  select(-4, Infinity);
  assert.equal(active(), "a z");
});

test("the blank row can be reached, and is never among the selected rows", () => {
  showRows(["a", "b", "c"], "blank");
  select(3, 0, 2, 0);
  assert.deepEqual([active(), selected().uids], ["blank x", ["c"]]);
  selectColumns(1, 1);
  assert.deepEqual(bounds(), { top: 0, bottom: 2, left: 1, right: 1 });
});

test("the selection stays on its cell while rows and columns around it go", () => {
  select(1, 1);
  showColumns("y", "z");
  showRows(["b", "c"]);
  assert.deepEqual([active(), bounds()], ["b y", { top: 0, bottom: 0, left: 0, right: 0 }]);
});

test("the next row takes the place of one that goes", () => {
  select(1, 0);
  showRows(["a", "c"]);
  assert.equal(active(), "c x");
});

test("a sort leaves only the active cell selected", () => {
  select(0, 0, 1, 1);
  showRows(["a", "c", "b"]);
  emit("rearranged");
  assert.deepEqual(selected().uids, ["a"]);
});

test("with no rows nothing is selected", () => {
  select(0, 0);
  showRows([]);
  assert.deepEqual([activeCell(), selected()], [null, { uids: [], columns: [] }]);
});
