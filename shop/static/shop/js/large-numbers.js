// The large numbers of idle games, as people read and type them: 1.2e26, or 120자. The twin of economy/text.
// They are handled as digits, because a double would lose some.

const UNITS = [..."만억조경해자양구간정재극", "항하사", "아승기", "나유타", "불가사의", "무량대수"];
/** @type {Record<string, number>} */
const SMALL_UNITS = { 천: 3, 백: 2, 십: 1 };
const MOST_DIGITS = 400;
export const LARGE = 1e15;

/** @param {string} mantissa @param {number} exponent @returns {bigint} Without what is left after the point. */
function shifted(mantissa, exponent) {
  const [whole, fraction = ""] = mantissa.split(".");
  return BigInt(whole + fraction.padEnd(exponent, "0").slice(0, exponent));
}

/** The whole number that is written as `1.2e26`, `3억 5천만` or in digits. Null for any other text.
 * @param {string | number} written */
export function largeNumber(written) {
  const [, minus, text] = String(written)
    .replace(/[\s,]/g, "")
    .match(/^(-?)(.*)$/s);
  const [, mantissa, exponent] = text.match(/^(\d+(?:\.\d+)?)e\+?(\d+)$/i) ?? text.match(/^(\d+)()$/) ?? [];
  const size = mantissa && Number(exponent) < MOST_DIGITS ? shifted(mantissa, Number(exponent)) : inUnits(text);
  return size !== null && minus ? -size : size;
}

/** @param {string} text */
function inUnits(text) {
  const group = new RegExp(`((?:\\d?[천백십])*)(\\d+(?:\\.\\d+)?)?(${UNITS.join("|")}|$)`, "gy");
  const groups = [...text.matchAll(group)].filter(([whole]) => whole);
  if (groups.map(([whole]) => whole).join("") !== text || !/[가-힣]/.test(text) || !/[\d천백십]/.test(text))
    return null;
  return groups.reduce((total, [, small, count = "0", unit]) => {
    const power = 4 * (UNITS.indexOf(unit) + 1);
    const parts = [...small.matchAll(/(\d?)(.)/g)].map(([, digit, of]) =>
      shifted(digit || "1", power + SMALL_UNITS[of]),
    );
    return parts.reduce((sum, part) => sum + part, total + shifted(count, power));
  }, 0n);
}

/** @param {bigint} size @param {number} kept Rounded half up to so many digits. */
function rounded(size, kept) {
  const unit = 10n ** BigInt(Math.max(String(size).length - kept, 0));
  return String(((size + unit / 2n) / unit) * unit);
}

/** Four digits and an exponent or, in Korean, the two largest units.
 * @param {bigint} number @param {string} language */
export function shortLarge(number, language) {
  const [sign, size] = number < 0n ? ["-", -number] : ["", number];
  const inKorean = rounded(size, ((String(size).length - 1) % 4) + 5);
  const place = Math.floor((inKorean.length - 1) / 4);
  if (language.startsWith("ko") && place >= 2 && place <= UNITS.length) {
    const low = Number(inKorean.slice(-4 * place, 4 - 4 * place));
    return `${sign}${inKorean.slice(0, -4 * place)}${UNITS[place - 1]}${low ? ` ${low}${UNITS[place - 2]}` : ""}`;
  }
  const digits = rounded(size, 4);
  return `${sign}${`${digits[0]}.${digits.slice(1, 4)}`.replace(/\.?0*$/, "")}e${digits.length - 1}`;
}

/** In the page's language.
 * @param {bigint} number */
export const shownLarge = (number) => shortLarge(number, globalThis.document?.documentElement.lang ?? "en");
