import assert from "node:assert/strict";
import test from "node:test";
import { Corrections } from "../../shop/static/shop/js/new-table-corrections.js";

function followed(headers) {
  const corrections = new Corrections();
  corrections.follow("heroes", ["id", "hp", "name"]);
  Object.assign(corrections.of("heroes"), { key: [1], columns: { 1: { type: "text" } } });
  return [corrections.follow("heroes", headers), JSON.parse(JSON.stringify(corrections)).heroes];
}

test("corrections stay with a column that a mended file has moved or renamed", () => {
  assert.deepEqual(followed(["id", "new", "hp", "name"]), [true, { key: [2], columns: { 2: { type: "text" } } }]);
  assert.deepEqual(followed(["id", "health", "name"]), [false, { key: [1], columns: { 1: { type: "text" } } }]);
});

test("those of a column that is gone do not pass to the next", () => {
  assert.deepEqual(followed(["id", "name"]), [true, { columns: {} }]);
});
