import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { pinning, planPins } from "../../shop/static/shop/js/grid/pinning.js";
import {
  addLocalRow,
  asDisplay,
  asText,
  columnNamed,
  rowTitle,
  sheet,
  takeState,
} from "../../shop/static/shop/js/grid/sheet.js";
import { column, load } from "./sheets.mjs";

beforeEach(() => {
  const columns = [
    column("id", { key: true }),
    column("tier", { label: "Tier", key: true, numeric: true }),
    column("=0", { derived: true, decimals: 1, suffix: "%" }),
    column("=1", { derived: true }),
  ];
  load(columns, { a: ["cave", 2, 12.5, 1], b: ["lake", 1, null, 1] });
});
const gone = () => [...sheet.rows.values()].filter((row) => row.gone).map(({ uid }) => uid);

test("values are copied as the server reads them", () => {
  const values = [null, false, 1500, ["a,b", '"c"', "d"]];
  assert.deepEqual(values.map(asText), ["", "FALSE", "1500", '"a,b", """c""", d']);
});

test("values are shown as people write them", () => {
  assert.equal(asDisplay(columnNamed("=0"), 1234.56), "1,234.6%");
  assert.equal(asDisplay(columnNamed("id"), "two\nlines"), "two ↵ lines");
  assert.equal(rowTitle("a"), "cave / Tier 2");
});

test("a saved row that a whole table leaves out is gone, and a new one is not", () => {
  addLocalRow("new");
  takeState({ rows: [["b", [], "lake"]], marks: [] });
  assert.deepEqual(gone(), ["a"]);
});

test("news of some rows leaves the others alone", () => {
  takeState({ rows: [], removed: ["b"], marks: [] });
  assert.deepEqual(gone(), ["b"]);
});

for (const [room, offsets, outOfSight] of [
  [1300, [], []],
  [
    1000,
    [
      [2, 200],
      [3, 0],
    ],
    [],
  ],
  [750, [[2, 0]], [3]],
  [600, [], [2, 3]],
]) {
  test(`derived columns in ${room} pixels of the 1,300 that the table needs`, () => {
    planPins([100, 900, 100, 200], room, 1);
    assert.deepEqual([[...pinning.offsets], pinning.outOfSight], [offsets, outOfSight]);
  });
}
