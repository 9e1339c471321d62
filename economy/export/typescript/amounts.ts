import { show } from "./common.js";
export { requireAmount, addAmounts, addKeepingDigits, subtractAmounts, multiplyAmounts, compareAmounts, amountInDigits, numberIfSmall };
export type Amount = number | string;
// --- shop-runtime.ts gets what follows ---
// Amounts of any size. Text in gives exact text out, and only then is BigInt needed. Numbers give numbers.

/** The digits as one whole number, and how many of them stand after the point. */
type ScaledAmount = [digits: bigint, places: number];

const AMOUNT_IN_DIGITS = /^-?[0-9]+(\.[0-9]+)?$/;

function requireAmount(name: string, value: Amount): void {
  const text = String(value);
  if (typeof value === "number" ? !(value >= 0 && value < Infinity) : !AMOUNT_IN_DIGITS.test(text) || text[0] === "-") {
    throw new RangeError(`${name} must be a finite number of 0 or more, not ${show(value)}.`);
  }
}

/** A number counts as what it prints as, so 1e26 is 1 and 26 zeros. */
function scaledAmount(amount: Amount): ScaledAmount {
  const [mantissa = "", exponent = "0"] = String(amount).split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  const places = fraction.length - Number(exponent);
  return [BigInt(whole + fraction + "0".repeat(Math.max(-places, 0))), Math.max(places, 0)];
}

function scaledInDigits([digits, places]: ScaledAmount): string {
  const text = "0".repeat(places) + String(digits).replace("-", "");
  const whole = text.slice(0, text.length - places).replace(/^0+(?=.)/, "");
  const fraction = text.slice(text.length - places).replace(/0+$/, "");
  return (digits < 0 ? "-" : "") + whole + (fraction && `.${fraction}`);
}

/** Written out, as the data writes a column of large amounts. */
function amountInDigits(amount: Amount): Amount {
  return scaledInDigits(scaledAmount(amount)) as unknown as Amount;
}

/** A column with one large amount has its small ones as text too. */
function numberIfSmall(amount: Amount): Amount {
  const isLarge = (digits: string) => compareAmounts(digits as unknown as Amount, 9007199254740992) > 0;
  return typeof amount === "number" || isLarge(String(amount).replace("-", "")) ? amount : Number(amount);
}

/** No digits stand for infinity, which a formula can reach. */
function areDoubles(one: Amount, other: Amount): boolean {
  const isEndless = (amount: Amount) => typeof amount === "number" && !Number.isFinite(amount);
  return (typeof one === "number" && typeof other === "number") || isEndless(one) || isEndless(other);
}

function alignedAmounts(one: Amount, other: Amount): [bigint, bigint, number] {
  const [first, second] = [scaledAmount(one), scaledAmount(other)];
  const places = Math.max(first[1], second[1]);
  const widened = ([digits, own]: ScaledAmount) => digits * BigInt(`1${"0".repeat(places - own)}`);
  return [widened(first), widened(second), places];
}

function addAmounts(one: Amount, other: Amount): Amount {
  if (areDoubles(one, other)) return Number(one) + Number(other);
  const [first, second, places] = alignedAmounts(one, other);
  return scaledInDigits([first + second, places]) as unknown as Amount;
}

/** As addAmounts, but two numbers give text where their sum would lose digits. */
function addKeepingDigits(one: Amount, other: Amount): Amount {
  const sum = addAmounts(one, other);
  const fits = typeof sum !== "number" || !(sum > Number.MAX_SAFE_INTEGER && sum < Infinity) || other === 0;
  return fits ? sum : addAmounts(amountInDigits(one), other);
}

function subtractAmounts(one: Amount, other: Amount): Amount {
  if (areDoubles(one, other)) return Number(one) - Number(other);
  const [first, second, places] = alignedAmounts(one, other);
  return scaledInDigits([first - second, places]) as unknown as Amount;
}

function multiplyAmounts(one: Amount, other: Amount): Amount {
  if (areDoubles(one, other)) return Number(one) * Number(other);
  const [first, second] = [scaledAmount(one), scaledAmount(other)];
  return scaledInDigits([first[0] * second[0], first[1] + second[1]]) as unknown as Amount;
}

/** Below 0 if the first is less, 0 if they are the same, and above 0 if it is more. */
function compareAmounts(one: Amount, other: Amount): number {
  const [first, second] = areDoubles(one, other) ? [Number(one), Number(other)] : alignedAmounts(one, other);
  return first < second ? -1 : first > second ? 1 : 0;
}
