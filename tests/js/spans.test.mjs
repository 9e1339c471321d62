import assert from "node:assert/strict";
import { test } from "node:test";
import { shiftOf, timeAt } from "../../shop/static/shop/js/calendar/spans.js";

test("a bar moves whole, and an end stops short of the other", () => {
  assert.deepEqual(shiftOf([5, 7], undefined, -9), [-9, -9]);
  assert.deepEqual(shiftOf([5, 7], "starts", 4), [1, 0]);
  assert.deepEqual(shiftOf([5, 7], "ends", -4), [0, -1]);
  assert.deepEqual(shiftOf([5.25, 5.5], "ends", -1), [0, 0]);
  assert.deepEqual(shiftOf([5, Infinity], "starts", 40), [40, 0]);
});

test("a place on the timeline is a time on the game's clock", () => {
  assert.equal(timeAt("2027-03-08", 6.4375), "2027-03-14 10:30");
  assert.equal(timeAt("2027-01-04", -4), "2026-12-31 00:00");
});
