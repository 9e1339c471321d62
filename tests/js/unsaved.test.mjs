import assert from "node:assert/strict";
import { test } from "node:test";
import { Change } from "../../shop/static/shop/js/grid/change.js";
import { addLocalRow, sheet } from "../../shop/static/shop/js/grid/sheet.js";
import { forgetSteps, recordStep, steps } from "../../shop/static/shop/js/grid/steps.js";
import { column, load } from "./sheets.mjs";

load([column("id"), column("price")], { old: ["dagger", 220] });
addLocalRow("new");

function typed(uid, name, text, { seen, reason = "" } = {}) {
  const change = new Change(reason);
  change.set(uid, name, { text, base: { value: seen } });
  return change;
}

test("changes overlap in a saved row's cell, and anywhere in a new row", () => {
  const overlap = (uid, name) => typed(uid, "id", "a").overlaps(typed(uid, name, "b"));
  assert.deepEqual([overlap("old", "id"), overlap("old", "price"), overlap("new", "price")], [true, false, true]);
});

test("a mended cell is sent with the rest of the refused change, which stays as it was for undo", () => {
  const refused = typed("old", "price", "2x0", { seen: 220, reason: "Dearer" });
  refused.set("new", "id", { text: "axe", base: { value: null } });
  const mending = typed("old", "price", "250", { seen: 220 });
  const whole = mending.joinedTo([refused]);
  assert.deepEqual(whole.edits(), [
    { op: "update", uid: "old", values: { price: "250" }, seen: { price: 220 } },
    { op: "add", uid: "new", values: { id: "axe" }, seen: { id: null } },
  ]);
  assert.deepEqual([whole.reason, whole.token], ["Dearer", mending.token]);
  assert.equal(refused.rows.get("old").get("price").text, "2x0");
});

test("a dropped row is left out of what it held up", () => {
  const dropping = Object.assign(new Change(""), { dropped: new Set(["new"]) });
  const refused = typed("old", "price", "250").joinedTo([typed("new", "id", "?")]);
  assert.ok(dropping.overlaps(refused));
  assert.deepEqual([...dropping.joinedTo([refused]).rows.keys()], ["old"]);
});

test("a step knows its revision, and is forgotten once one of its changes is saved", () => {
  const [first, second, other] = ["1", "2", "3"].map((text) => typed("old", "price", text));
  recordStep([], [other]);
  sheet.revision = 8;
  recordStep([first], [second]);
  assert.deepEqual([steps.done.map(({ revision }) => revision), steps.lastRecorded], [[1, 8], 8]);
  steps.undone.push({ took: [], put: [first] });
  forgetSteps([first]);
  assert.deepEqual([steps.done, steps.undone], [[{ took: [], put: [other], revision: 1 }], []]);
});
