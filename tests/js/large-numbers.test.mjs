import assert from "node:assert/strict";
import { test } from "node:test";
import { largeNumber, shortLarge } from "../../shop/static/shop/js/large-numbers.js";

test("a large number is read with every digit, however it is written", () => {
  const typed = ["1.2e26", "1.2E+26", "120자", "120,000,000,000,000,000,000,000,000", 1.2e26];
  for (const text of typed) assert.equal(largeNumber(text), 12n * 10n ** 25n);
  assert.equal(largeNumber("1경 3억 5천만 1"), 10n ** 16n + 350000001n);
  assert.equal(largeNumber("-1.5만"), -15000n);
  for (const text of ["", "1.5", "만", "gold", "1e999999", "∞", "2026-12"]) assert.equal(largeNumber(text), null);
});

test("it is shown with four digits, or in its two largest Korean units", () => {
  const numbers = [12n * 10n ** 25n, 123456n * 10n ** 19n, 99999999999n * 10n ** 9n, -(10n ** 15n), 10n ** 80n];
  const shown = (language) => numbers.map((number) => shortLarge(number, language));
  assert.deepEqual(shown("en"), ["1.2e26", "1.235e24", "1e20", "-1e15", "1e80"]);
  assert.deepEqual(shown("ko"), ["120자", "1자 2346해", "1해", "-1000조", "1e80"]);
});
