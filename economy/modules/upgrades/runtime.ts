import { type Amount, addAmounts, addKeepingDigits, compareAmounts, multiplyAmounts, numberIfSmall, requireAmount } from "../../export/typescript/amounts.js";
import { knownRow, requireWhole } from "../../export/typescript/common.js";
import { type Goods, rowsBy } from "../currencies/goods.js";
import { type Holdings, lackingGoods, summedGoods } from "../currencies/holdings.js";
export { MOST_UPGRADES_AT_ONCE, onlyCostOnCurve, costsOnCurve, buyOnCurve, upgradeCurves, requireUpgradeLevel, affordableOnCurve, createUpgradeFunctions };
// --- shop-runtime.ts gets what follows ---
// Upgrade tracks. Only + - * / and floor are used, because Math.pow differs between platforms in its last bit.

export interface UpgradeTrackRow<Item extends string = string> {
  readonly id: string;
  readonly currency: string | null;
  readonly item: Item | null;
  readonly startLevel: number;
  readonly topLevel: number | null;
  readonly costFormula: string;
  readonly costFirst: Amount;
  readonly costGrowth: Amount | null;
  readonly costLast: Amount | null;
  readonly rounding: number | null;
  readonly effectFormula: string;
  readonly effectFirst: Amount;
  readonly effectGrowth: Amount | null;
  readonly effectLast: Amount | null;
}

export interface UpgradeData<Item extends string = string> {
  readonly UPGRADE_TRACKS: readonly UpgradeTrackRow<Item>[];
  readonly UPGRADE_LEVELS: readonly {
    readonly track: string;
    readonly level: number;
    readonly cost: Amount | null;
    readonly effect: Amount | null;
  }[];
  readonly UPGRADE_COSTS?: readonly (Goods<Item> & { readonly track: string; readonly level: number })[];
}

export interface UpgradeRequest {
  /** The player's level now. */
  readonly level: number;
  readonly held: Holdings;
  /** How many levels to go up. */
  readonly count?: number;
}

/** `level` is the one reached, and `lacking` is for the refusal "price". */
export type UpgradePurchase<Item extends string = string> =
  | { readonly ok: true; readonly pay: Goods<Item>[]; readonly level: number }
  | { readonly ok: false; readonly refusal: "top" | "price"; readonly lacking: Goods<Item>[] };

export interface UpgradeFunctions<Item extends string = string> {
  /** The first and last level (null for no top), and what the track is paid in. */
  upgradeTrack(track: string): { startLevel: number; topLevel: number | null; currency: string | null; item: Item | null };
  /** What it costs to go from this level to the next, or null at the top. Not for a level with further costs. */
  upgradeCost(track: string, fromLevel: number): Amount | null;
  /** What all the upgrades between two levels cost. Not for levels with further costs. */
  upgradeTotalCost(track: string, fromLevel: number, toLevel: number): Amount;
  /** The effect at a level. */
  upgradeEffect(track: string, level: number): number;
  /** "Buy max": the highest level that the budget pays for, at most 10,000 levels on, and what that costs. It stops before a level with further costs. */
  affordableUpgrades(track: string, fromLevel: number, budget: Amount): { level: number; cost: Amount };
  /** Every currency and item that the upgrades between two levels take, each once. */
  upgradeCosts(track: string, fromLevel: number, toLevel: number): Goods<Item>[];
  /** What is paid, or why nothing is. It is every cost of all of `count` levels, or none. */
  buyUpgrade(request: UpgradeRequest & { readonly track: string }): UpgradePurchase<Item>;
}

const MOST_UPGRADES_AT_ONCE = 10000;
const HIGHEST_UPGRADE_LEVEL = 1000000;

function powerBySquaring(base: number, exponent: number): number {
  let result = 1;
  for (; exponent > 0; exponent >>= 1) {
    if (exponent & 1) result *= base;
    base *= base;
  }
  return result;
}

function rootByBisection(value: number, degree: number): number {
  let low = Math.min(1, value);
  let high = Math.max(1, value);
  for (let middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2) {
    if (powerBySquaring(middle, degree) < value) low = middle;
    else high = middle;
  }
  return high;
}

function roundedToStep(value: number, step: number | null): number {
  if (step === null || !(Math.abs(value / step) < 4503599627370496)) return value;
  // A little over a half: 100 × 1.15 is 114.99999999999999, and must round as 115 does.
  const count = Math.floor(value / step + 0.500000001);
  return Number.isInteger(1 / step) ? count / (1 / step) : count * step;
}

function levelFormula(
  kind: string,
  values: readonly [first: Amount, growth: Amount | null, last: Amount | null],
  firstLevel: number,
  top: number | null,
): (level: number) => Amount {
  if (kind === "table") {
    return (level) => {
      throw new RangeError(`UPGRADE_LEVELS lacks level ${level} of this track.`);
    };
  }
  const linear = kind === "linear";
  const [first, last] = [Number(values[0]), values[2] === null ? null : Number(values[2])];
  const [start, step] = [numberIfSmall(values[0]), numberIfSmall(values[1] ?? (linear ? 0 : 1))];
  let rate = Number(step);
  let end: Amount | null = null;
  if (last !== null && top !== null && top > firstLevel && (linear || first * last > 0)) {
    rate = linear ? (last - first) / (top - firstLevel) : rootByBisection(last / first, top - firstLevel);
    end = numberIfSmall(values[2] ?? last);
  }
  const addsWholes = linear && end === null && Number.isInteger(first) && Number.isInteger(rate);
  return (level) => {
    if (level === top && end !== null) return end;
    if (level === firstLevel) return start;
    if (addsWholes) return addAmounts(start, multiplyAmounts(step, level - firstLevel));
    return linear ? first + rate * (level - firstLevel) : first && first * powerBySquaring(rate, level - firstLevel);
  };
}

export interface UpgradeCurve<Item extends string = string> {
  /** What the track's own cost is paid in. */
  readonly paidIn: { readonly currency: string | null; readonly item: Item | null };
  /** The further costs, by level as text. */
  readonly lines: ReadonlyMap<string, readonly Goods<Item>[]>;
  readonly start: number;
  readonly top: number | null;
  /** To reach a level from the one below. */
  cost(level: number, scale: number): Amount;
  effect(level: number): number;
  sum(total: Amount, cost: Amount): Amount;
}

function upgradeCurves<Item extends string>(data: UpgradeData<Item>): Map<string, UpgradeCurve<Item>> {
  const lines = rowsBy(data.UPGRADE_COSTS ?? [], (line) => line.track);
  const given = new Map<string, { costs: Map<number, Amount>; effects: Map<number, number> }>();
  for (const { id } of data.UPGRADE_TRACKS) given.set(id, { costs: new Map(), effects: new Map() });
  for (const { track, level, cost, effect } of data.UPGRADE_LEVELS) {
    const { costs, effects } = knownRow(given, "upgrade track", track);
    if (cost !== null) costs.set(level, numberIfSmall(cost));
    if (effect !== null) effects.set(level, Number(effect));
  }
  const curves = new Map<string, UpgradeCurve<Item>>();
  for (const row of data.UPGRADE_TRACKS) {
    const { costs, effects } = knownRow(given, "upgrade track", row.id);
    const start = row.startLevel;
    let top = row.topLevel;
    if (top === null && (row.costFormula === "table" || row.effectFormula === "table")) {
      const costLevels = row.costFormula === "table" ? Array.from(costs.keys()) : [];
      const effectLevels = row.effectFormula === "table" ? Array.from(effects.keys()) : [];
      top = costLevels.concat(effectLevels).reduce((highest, level) => Math.max(highest, level), start);
    }
    const costAt = levelFormula(row.costFormula, [row.costFirst, row.costGrowth, row.costLast], start + 1, top);
    const effectAt = levelFormula(row.effectFormula, [row.effectFirst, row.effectGrowth, row.effectLast], start, top);
    curves.set(row.id, {
      paidIn: { currency: row.currency, item: row.item },
      lines: rowsBy(lines.get(row.id) ?? [], (line) => String(line.level)),
      start,
      top,
      cost(level, scale) {
        const typed = costs.get(level);
        const plain = typed ?? costAt(level);
        const cost = roundedToStep(Number(plain) * scale, typed === undefined ? row.rounding : null);
        // A large cost keeps its digits unless the scale or the rounding changes it.
        return cost === Number(plain) ? plain : cost;
      },
      sum: Array.from(costs.values()).some((cost) => typeof cost !== "number") ? addKeepingDigits : addAmounts,
      effect: (level) => effects.get(level) ?? Number(effectAt(level)),
    });
  }
  return curves;
}

function requireUpgradeLevel(name: string, curve: UpgradeCurve, level: number, least = curve.start): void {
  requireWhole(name, level, least, curve.top ?? HIGHEST_UPGRADE_LEVEL);
}

function affordableOnCurve(curve: UpgradeCurve, scale: number, from: number, budget: Amount) {
  requireUpgradeLevel("fromLevel", curve, from);
  requireAmount("budget", budget);
  let level = from;
  let cost: Amount = 0;
  for (; level !== curve.top && level < from + MOST_UPGRADES_AT_ONCE; level++) {
    const total = curve.sum(cost, curve.cost(level + 1, scale));
    if (curve.lines.has(String(level + 1)) || Number.isNaN(total) || compareAmounts(total, budget) > 0) break;
    cost = total;
  }
  return { level, cost };
}

/** For the functions that answer with one number, which would hide a level's other costs. */
function onlyCostOnCurve(curve: UpgradeCurve, scale: number, level: number, instead: string): Amount {
  if (curve.lines.has(String(level))) throw new RangeError(`Level ${level} has further costs. Use ${instead}.`);
  return curve.cost(level, scale);
}

function costsOnCurve<Item extends string>(curve: UpgradeCurve<Item>, scale: number, from: number, to: number): Goods<Item>[] {
  requireUpgradeLevel("fromLevel", curve, from);
  requireUpgradeLevel("toLevel", curve, to, from);
  const lines: Goods<Item>[] = [];
  let amount: Amount = 0;
  for (let level = from + 1; level <= to; level++) {
    amount = curve.sum(amount, curve.cost(level, scale));
    curve.lines.get(String(level))?.forEach((line) => lines.push(line));
  }
  return summedGoods([{ ...curve.paidIn, amount }, ...lines]);
}

function buyOnCurve<Item extends string>(curve: UpgradeCurve<Item>, scale: number, request: UpgradeRequest): UpgradePurchase<Item> {
  const { level, held, count = 1 } = request;
  requireUpgradeLevel("level", curve, level);
  requireWhole("count", count, 1, MOST_UPGRADES_AT_ONCE);
  if (level + count > (curve.top ?? HIGHEST_UPGRADE_LEVEL)) return { ok: false, refusal: "top", lacking: [] };
  const pay = costsOnCurve(curve, scale, level, level + count);
  const lacking = lackingGoods(pay, held);
  return lacking.length > 0 ? { ok: false, refusal: "price", lacking } : { ok: true, pay, level: level + count };
}

function createUpgradeFunctions<Item extends string>(data: UpgradeData<Item>): UpgradeFunctions<Item> {
  const curves = upgradeCurves(data);
  const rows = new Map(data.UPGRADE_TRACKS.map((row): [string, UpgradeTrackRow<Item>] => [row.id, row]));

  function curveAt(track: string, name: string, level: number): UpgradeCurve {
    const curve = knownRow(curves, "upgrade track", track);
    requireUpgradeLevel(name, curve, level);
    return curve;
  }

  return {
    upgradeTrack(track) {
      const { startLevel, currency, item } = knownRow(rows, "upgrade track", track);
      return { startLevel, topLevel: knownRow(curves, "upgrade track", track).top, currency, item };
    },
    upgradeCost(track, fromLevel) {
      const curve = curveAt(track, "fromLevel", fromLevel);
      return fromLevel === curve.top ? null : onlyCostOnCurve(curve, 1, fromLevel + 1, "upgradeCosts");
    },
    upgradeTotalCost(track, fromLevel, toLevel) {
      const curve = curveAt(track, "fromLevel", fromLevel);
      requireUpgradeLevel("toLevel", curve, toLevel, fromLevel);
      let total: Amount = 0;
      for (let level = fromLevel + 1; level <= toLevel; level++) {
        total = curve.sum(total, onlyCostOnCurve(curve, 1, level, "upgradeCosts"));
      }
      return total;
    },
    upgradeEffect: (track, level) => curveAt(track, "level", level).effect(level),
    affordableUpgrades: (track, fromLevel, budget) =>
      affordableOnCurve(knownRow(curves, "upgrade track", track), 1, fromLevel, budget),
    upgradeCosts: (track, fromLevel, toLevel) => costsOnCurve(knownRow(curves, "upgrade track", track), 1, fromLevel, toLevel),
    buyUpgrade: (request) => buyOnCurve(knownRow(curves, "upgrade track", request.track), 1, request),
  };
}
