import assert from "node:assert/strict";
import { test } from "node:test";
import { pointsOf, thinned } from "../../shop/static/shop/js/grid/chart-points.js";
import { slotsFor } from "../../shop/static/shop/js/grid/column-window.js";
import { comparing, matcher } from "../../shop/static/shop/js/grid/filters.js";
import { inOwnOrder, insertAbove, savedRowBelow } from "../../shop/static/shop/js/grid/row-order.js";
import { asDisplay, asText, columnNamed, sheet, takeState } from "../../shop/static/shop/js/grid/sheet.js";
import { column } from "./sheets.mjs";

const HUGE = "9".repeat(400);
takeState({
  marks: [],
  columns: [
    column("skill", { refersTo: "skills" }),
    column("cards", { refersTo: "skills", isList: true, listForm: ["[", ";", "]"] }),
    column("gold", { numeric: true, inDigits: true }),
    column("starts", { isMoment: true }),
    column("open", { isTick: true }),
  ],
  rows: [
    ["a", [], 1, [1, 12], `${HUGE}.5`, "2026-12-25 15:00", true],
    ["b", [], 12, [12], HUGE, "2026-12-26 00:00", false],
    ["c", [], 7, [], "-12.5", null, null],
    ["d", [], null, [7], "9007199254740993", "2026-02-05 09:00", true],
  ],
  places: [[1], [2], [1, 1], [0]],
  names: {
    skills: [
      [1, ["Slash", "베기"]],
      [12, ["Heal"]],
      [7, null],
    ],
  },
});
const uids = (rows) => rows.map(({ uid }) => uid).join("");
const saved = [...sheet.rows.values()];
const found = (query) => uids(saved.filter(matcher({ search: "", filters: new Map(), ...query })));
const sorted = (name) => uids(saved.toSorted(comparing(columnNamed(name), false, "en")));

for (const [name, filter, rows] of [
  ["skill", "=1", "a"],
  ["skill", "hea", "b"],
  ["skill", "=베기", "a"],
  ["skill", "=", "d"],
  ["cards", "=1", "a"],
  ["cards", "=heal", "ab"],
  ["gold", ">9,007,199,254,740,992", "abd"],
  ["gold", "=9007199254740992", ""],
  ["gold", "<0", "c"],
  ["starts", "2026-12-25", "a"],
  ["starts", ">2026-12-25", "b"],
  ["starts", "2026.2.5..2026.12.25", "ad"],
  ["open", "=", "c"],
  ["open", "=FALSE", "b"],
]) {
  test(`the filter “${filter}” on ${name}`, () => assert.equal(found({ filters: new Map([[name, filter]]) }), rows));
}

test("a search finds a reference by its row's name", () => assert.equal(found({ search: "베기" }), "a"));
test("references sort by name, and big numbers by value", () => {
  assert.deepEqual([sorted("skill"), sorted("gold")], ["cbad", "cdba"]);
});

test("a cell shows names and groups of digits, and is typed without them", () => {
  const [cards, gold] = [columnNamed("cards"), columnNamed("gold")];
  assert.deepEqual([asDisplay(cards, [1, 7]), asText([1, 7], cards)], ["Slash 1, 7", "[1;7]"]);
  assert.equal(asDisplay(gold, "-9007199254740993.1234"), "-9,007,199,254,740,993.1234");
});

test("inserted rows stand where they were put, among the saved rows' places", () => {
  const [first, last] = insertAbove("c", 2);
  const [between] = insertAbove(last, 1);
  assert.equal(uids(inOwnOrder([...sheet.rows.values()])), `da${first}${between}${last}cb`);
  assert.equal(savedRowBelow(first), "c");
});

test("a chart of very many rows keeps its outlier", () => {
  const rows = Array.from({ length: 50000 }, (_, at) => [`r${at}`, at, at === 777 ? "900000" : at || null]);
  const points = thinned(pointsOf(rows), false);
  assert.ok(points.length < 500 && points.some(({ uid }) => uid === "r777"));
});

test("a wide row has its frozen cells and those in sight, each at its true place", () => {
  const slots = slotsFor(Array(100).fill(100), (index) => index < 2, 5050, 1000);
  assert.deepEqual([slots.length, slots[1].index, slots[2].index, slots.at(-1).index], [18, 1, 48, 63]);
  assert.equal(
    slots.reduce((sum, { gap, width }) => sum + gap + width, 0),
    6400,
  );
});
