import assert from "node:assert/strict";
import { test } from "node:test";
import * as completion from "../../shop/static/shop/js/formulas/completion.js";

const entry = (kind, name, ...titles) => ({ kind, name, text: name, titles, about: "" });
const NAMES = [
  entry("column", "max_hp", ["Max HP", "[Max HP]"]),
  entry("column", "price", ["Price", "Price"], ["가격", "가격"]),
  entry("column", "effect", ["효과", "효과"]),
  entry("constant", "base_price"),
  entry("function", "MAX"),
  entry("function", "PREV"),
  entry("table", "tiers"),
];

/** `|` is the caret. */
const at = (find, marked) => find(marked.replace("|", ""), marked.indexOf("|"));
const offered = (marked) => completion.completions(NAMES, at(completion.spotAt, marked)).map(({ text }) => text);

function completed(marked) {
  const [text, spot] = [marked.replace("|", ""), at(completion.spotAt, marked)];
  const [best] = completion.completions(NAMES, spot);
  return text.slice(0, spot.start) + completion.insertion(best, text.slice(spot.end)) + text.slice(spot.end);
}

test("the very word comes first, then those that start with it, then those that hold it", () => {
  assert.deepEqual(offered("2 * pr|"), ["price", "PREV", "base_price"]);
  assert.deepEqual(offered("MAX|"), ["MAX", "max_hp"]);
  assert.deepEqual(offered("maxh|"), ["max_hp"]);
  assert.equal(offered("1 + |").length, NAMES.length);
});

test("every step of typing a Korean title offers it", () => {
  for (const typed of ["ㄱ", "가", "각", "가겨", "가격"]) assert.deepEqual(offered(`${typed}|`), ["가격"], typed);
  for (const typed of ["횩", "효고", "효과"]) assert.deepEqual(offered(`${typed}|`), ["효과"], typed);
});

test("a completion takes the whole name's place, and brings its bracket or dot once", () => {
  assert.equal(completed("[max h| * 2"), "[Max HP] * 2");
  assert.equal(completed("[Ma|x] + [Price]"), "[Max HP] + [Price]");
  assert.equal(completed("[Ma| + [Price]"), "[Max HP] + [Price]");
  assert.equal(completed("ba|se + 1"), "base_price + 1");
  assert.equal(completed("pre|"), "PREV(");
  assert.equal(completed("pre|(cost)"), "PREV(cost)");
  assert.equal(completed("SUM(ti|)"), "SUM(tiers.)");
});

test("dots make a path", () => {
  assert.deepEqual(at(completion.spotAt, "1 + hero.[Best skill].po|").path, ["hero", "Best skill"]);
  assert.deepEqual(at(completion.spotAt, "아이템.|").path, ["아이템"]);
});

test("nothing is offered in text, in a number or behind a value", () => {
  for (const marked of ['"pr|', '"a ""pr|"', "1.|", "1e|", "price |", "[Max HP]|", "(1)|", "5%|"])
    assert.equal(at(completion.spotAt, marked), null, marked);
});

test("the function around the caret, and its argument", () => {
  assert.deepEqual(at(completion.callAt, 'if(max(1, 2) > 1, "a,b", (3 + |'), { name: "IF", argument: 2 });
  assert.deepEqual(at(completion.callAt, "IF(a; ROUND([x, y]|, 2))"), { name: "ROUND", argument: 0 });
  assert.equal(at(completion.callAt, "ROUND(1) + |"), null);
  assert.equal(completion.parameterOf(["number", "…"], 5), 1);
});
