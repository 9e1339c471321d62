import assert from "node:assert/strict";
import { test } from "node:test";
import { downloadColumns, headerColumns, tiled } from "../../shop/static/shop/js/grid/paste-layout.js";
import { column, load, showColumns } from "./sheets.mjs";

load([
  column("id"),
  column("base_price", { label: "Base price", numeric: true, headings: ["가격"] }),
  column("source", { choices: [["measured", "Measured"]] }),
  column("note"),
  column("=0", { label: "Sells for", numeric: true, derived: true }),
]);
showColumns("id", "base_price", "=0", "source", "note");
const names = (columns) => columns?.map((each) => each?.name) ?? null;

test("a header names columns by label or by heading, however they are spelt", () => {
  assert.deepEqual(names(headerColumns([["BASE-PRICE *", "Id", "what"]], 0)), ["base_price", "id", undefined]);
  assert.deepEqual(names(headerColumns([["id", "가격"]], 0)), ["id", "base_price"]);
});

test("a row in which only half the cells name a column is data", () => {
  assert.equal(headerColumns([["id", "note", "dagger", "5"]], 0), null);
});

test("one word is a header only over its own column, with rows under it", () => {
  assert.deepEqual(names(headerColumns([["note"], ["sharp"]], 4)), ["note"]);
  assert.equal(headerColumns([["note"], ["sharp"]], 0), null);
  assert.equal(headerColumns([["note"]], 4), null);
});

test("where Source stands tells a download's rows from the screen's", () => {
  const stored = ["id", "base_price", "source", "note"];
  assert.deepEqual(names(downloadColumns([["dagger", "220", "measured", "sharp"]], 0)), stored);
  assert.equal(downloadColumns([["dagger", "220", "110", "measured"]], 0), null);
});

test("a block that ends before the two layouts part is the screen's", () => {
  assert.equal(downloadColumns([["dagger", "220"]], 0), null);
});

test("a block repeats only over a multiple of its size", () => {
  const block = [["a"], ["b"]];
  assert.deepEqual(
    tiled(block, 4, 2).map((cells) => cells.join("")),
    ["aa", "bb", "aa", "bb"],
  );
  assert.deepEqual(tiled(block, 3, 2), block);
});
