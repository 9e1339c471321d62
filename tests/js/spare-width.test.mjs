import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedOut } from "../../shop/static/shop/js/grid/spare-width.js";

const wanted = (at) => [40, 300, 300][at];

test("room that is left goes to the columns that want it, from the left", () => {
  assert.deepEqual(sharedOut([50, 200, 200], wanted, 600), [50, 300, 250]);
  assert.deepEqual(sharedOut([50, 200, 200], wanted, 2000), [50, 300, 300]);
});

test("a table that is too wide keeps the widths that it needs", () => {
  assert.deepEqual(sharedOut([50, 200, 200], wanted, 300), [50, 200, 200]);
});
