// The values that a constant's slider offers. They are written as the constant is: 1,500, 1.15 or 7.5%.

const NUMBER = /^([-+]?)(\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d*))?\s*(%?)$/;
const STEPS_TO_ZERO = 100n;
const FEWEST_STEPS_UP = 10;

/** The largest of 1, 2, 5, 10, 20 … that is at most this.
 * @param {bigint} most */
function roundStep(most) {
  const power = 10n ** BigInt(String(most).length - 1);
  return [5n * power, 2n * power].find((step) => step <= most) ?? power;
}

/** From about 0 to about twice the number, which stands at place 0. Null for text that is no number.
 * A whole number stays whole. Digits are counted exactly, so no step leaves a tail such as 1.1500000000000001.
 * @param {string} text @returns {Dial | null} */
export function dialAround(text) {
  const [, sign, whole, fraction, percent] = text.trim().match(NUMBER) ?? [];
  if (!whole && !fraction) return null;
  const written = fraction?.length ?? 0;
  const decimals = fraction === undefined ? 0 : written + 1;
  const size = BigInt(whole.replaceAll(",", "") + (fraction ?? "").padEnd(decimals, "0"));
  const step = roundStep(size / STEPS_TO_ZERO);
  const toZero = Number(size / step);
  const away = Math.max(toZero, FEWEST_STEPS_UP);

  /** @param {number} place */
  function textAt(place) {
    if (!place) return text;
    const units = (sign === "-" ? -size : size) + BigInt(place) * step;
    const digits = String(units < 0n ? -units : units).padStart(decimals + 1, "0");
    const before = BigInt(digits.slice(0, digits.length - decimals));
    const after = digits.slice(digits.length - decimals).replace(/0+$/, "");
    const tail = after.padEnd(written, "0");
    const grouped = whole.includes(",") ? before.toLocaleString("en-US") : before;
    return `${units < 0n ? "-" : ""}${grouped}${tail && `.${tail}`}${percent}`;
  }
  return sign === "-" ? { least: -away, most: toZero, textAt } : { least: 0 - toZero, most: away, textAt };
}
