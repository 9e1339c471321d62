import assert from "node:assert/strict";
import { test } from "node:test";
import { isFromGrid, parseTsv, toHtml, toTsv } from "../../shop/static/shop/js/grid/tsv.js";

const text = (words) => ({ text: words, numeric: false });
const number = (digits) => ({ text: digits, numeric: true });

for (const [name, clipboard, rows] of [
  [
    "Excel's last line break is no row",
    "a\t1\r\nb\t2\r\n",
    [
      ["a", "1"],
      ["b", "2"],
    ],
  ],
  ["a second line break is a blank row", "a\n\n", [["a"], [""]]],
  ["empty cells keep their place", "\ta\t", [["", "a", ""]]],
  ["a quoted cell holds a line break and quotes", '"say\n""hi"""\t2', [['say\n"hi"', "2"]]],
  ["quotes around plain words are part of them", '"Big"\t5', [['"Big"', "5"]]],
  [
    "the reading with even rows wins",
    '"Big\t5"\nSmall\t3',
    [
      ['"Big', '5"'],
      ["Small", "3"],
    ],
  ],
  ["only an apostrophe before a formula is dropped", "'=1+1\t'tis\t''a", [["=1+1", "'tis", "'a"]]],
]) {
  test(name, () => assert.deepEqual(parseTsv(clipboard, ""), rows));
}

test("text that would run as a formula is guarded, and a negative number is not", () => {
  assert.equal(toTsv([[text("=A1"), text("-x"), number("-5"), text("a\tb")]]), "'=A1\t'-x\t-5\t\"a\tb\"\n");
});

test("what is copied is read back the same", () => {
  const rows = [
    ["@home", 'two\n"lines"'],
    ["'quoted", "단검"],
  ];
  assert.deepEqual(parseTsv(toTsv(rows.map((cells) => cells.map(text))), ""), rows);
});

test("the HTML holds text as text, and is known as the grid's own", () => {
  const html = toHtml([[number("7"), text("<b>")]]);
  assert.match(html, /<tr><td>7<\/td><td style="mso-number-format:'\\@'" [^>]+>&#60;b&#62;<\/td><\/tr>/);
  assert.deepEqual([isFromGrid(html), isFromGrid("<table><tr><td>7")], [true, false]);
});
