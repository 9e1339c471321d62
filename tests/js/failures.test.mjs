import assert from "node:assert/strict";
import { test } from "node:test";
import { causeOfFailure } from "../../shop/static/shop/js/failures.js";

// As Django's catalogue for English defines them.
globalThis.gettext = (message) => message;
globalThis.interpolate = (message, values) => message.replace(/%s/g, () => values.shift());

for (const [answer, cause] of [
  [[403, "application/json", '{"error": "You may only look."}'], "You may only look."],
  [[409, "text/plain; charset=utf-8", "The draft is gone.\n"], "The draft is gone."],
  [[413, "text/html", "<h1>nginx</h1>"], "This is more than the server in front of shopsmith takes at once."],
  [[502, "text/html", "<h1>nginx</h1>"], "The server does not answer."],
  [[0, null], "The server does not answer."],
  [[500, "text/html"], "The server refused this, with the status 500."],
]) {
  test(`the cause of status ${answer[0]}`, () => assert.equal(causeOfFailure(...answer), cause));
}
