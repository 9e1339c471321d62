// Numbers that are written as text, because a double would lose their digits.

export const isInDigits = (/** @type {string} */ text) => /^-?\d+(\.\d+)?$/.test(text);

/** Below, at or above 0, as the first is to the second.
 * @param {string} first @param {string} second */
export function compareDigits(first, second) {
  // Doubles keep the order, and only fail to tell near numbers apart.
  const rough = Number(first) - Number(second);
  if (rough) return Math.sign(rough);
  const parts = [first, second].map((text) => text.split("."));
  const decimals = Math.max(...parts.map(([, fraction = ""]) => fraction.length));
  const [a, b] = parts.map(([whole, fraction = ""]) => BigInt(whole + fraction.padEnd(decimals, "0")));
  return Number(a > b) - Number(a < b);
}
