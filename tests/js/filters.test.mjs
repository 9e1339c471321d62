import assert from "node:assert/strict";
import { test } from "node:test";
import { comparing, matcher } from "../../shop/static/shop/js/grid/filters.js";
import { columnNamed, sheet } from "../../shop/static/shop/js/grid/sheet.js";
import { column, load } from "./sheets.mjs";

load(
  [
    column("id"),
    column("price", { numeric: true }),
    column("rarity", {
      choices: [
        ["common", "Plain"],
        ["rare", "Scarce"],
        ["epic", "Grand"],
      ],
    }),
    column("tags", { isList: true }),
    column("step", { label: "Step", key: true, numeric: true }),
  ],
  {
    a: ["fire.10", 1500, "epic", ["hot", "magic"], 1],
    b: ["fire.9", 20, "common", ["hotter"], 2],
    c: ["ice", null, "rare", [], 3],
    d: ["Fire", 10, "rare", ["magic"], 7],
  },
  { marks: [["b", "price", "error"]], unconfirmed: { d: ["price"] } },
);
const uids = (rows) => rows.map(({ uid }) => uid).join("");
const found = (query) => uids([...sheet.rows.values()].filter(matcher({ search: "", filters: new Map(), ...query })));
const sorted = (name, down) => uids([...sheet.rows.values()].sort(comparing(columnNamed(name), down, "en")));

for (const [name, filter, rows] of [
  ["id", "fire", "abd"],
  ["id", "=FIRE", "d"],
  ["id", "!fire", "c"],
  ["id", " ", "abcd"],
  ["price", ">10", "ab"],
  ["price", ">=10", "abd"],
  ["price", "<20", "d"],
  ["price", "<= ２０", "bd"],
  ["price", "10..20", "bd"],
  ["price", "1,500", "a"],
  ["price", "!10", "abc"],
  ["price", "=", "c"],
  ["rarity", "=scarce", "cd"],
  ["tags", "=hot", "a"],
]) {
  test(`the filter “${filter}” on ${name}`, () => assert.equal(found({ filters: new Map([[name, filter]]) }), rows));
}

test("a search needs every word, in any column, as stored or as shown", () => {
  const searches = ["fire magic", "1,500", "1500", "grand", "7step"];
  assert.deepEqual(
    searches.map((search) => found({ search })),
    ["ad", "a", "a", "a", "d"],
  );
});

test("marked rows have a finding or an unconfirmed value", () => assert.equal(found({ marked: true }), "bd"));
test("blanks sort last in both directions", () => {
  assert.deepEqual([sorted("price", false), sorted("price", true)], ["dbac", "abdc"]);
});
test("numbers inside text sort as numbers", () => assert.equal(sorted("id", false), "dbac"));
test("choices sort in the order that they are offered", () => assert.equal(sorted("rarity", false), "bcda"));
