import assert from "node:assert/strict";
import { test } from "node:test";
import { dialAround } from "../../shop/static/shop/js/formulas/dial.js";

/** The least, a step down, a step up, and the most. */
function offered(text) {
  const { least, most, textAt } = dialAround(text);
  return [least, -1, 1, most].map(textAt);
}

test("a slider runs from 0 to twice the value, in round steps that are written as the value is", () => {
  assert.deepEqual(offered("120"), ["0", "119", "121", "240"]);
  assert.deepEqual(offered("1,500"), ["0", "1,490", "1,510", "3,000"]);
  assert.deepEqual(offered("1.15"), ["0.00", "1.14", "1.16", "2.30"]);
  assert.deepEqual(offered("0.05"), ["0.00", "0.049", "0.051", "0.10"]);
  assert.deepEqual(offered("7.5%"), ["0.0%", "7.45%", "7.55%", "15.0%"]);
  assert.deepEqual(offered("-40"), ["-80", "-41", "-39", "0"]);
});

test("a small whole number stays whole, and has room to grow", () => {
  assert.deepEqual(offered("3"), ["0", "2", "4", "13"]);
  assert.equal(offered("0").at(-1), "10");
});

test("the middle is the very text, and a long number keeps its digits", () => {
  assert.equal(dialAround("+.50").textAt(0), "+.50");
  assert.equal(dialAround("100000000000000000000001").textAt(1), "101000000000000000000001");
});

test("text has no slider", () => {
  for (const text of ["", "Winter", "TRUE", ".", "-", "1,5", "%"]) assert.equal(dialAround(text), null, text);
});
