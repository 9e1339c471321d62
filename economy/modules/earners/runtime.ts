import { type Amount, compareAmounts, requireAmount } from "../../export/typescript/amounts.js";
import { indexBy, knownRow, requireWhole, show } from "../../export/typescript/common.js";
import type { CurrencyData } from "../currencies/runtime.js";
import type { Goods } from "../currencies/goods.js";
import { affordableOnCurve, buyOnCurve, costsOnCurve, MOST_UPGRADES_AT_ONCE, onlyCostOnCurve, requireUpgradeLevel, upgradeCurves } from "../upgrades/runtime.js";
import type { UpgradeCurve, UpgradeData, UpgradePurchase, UpgradeRequest } from "../upgrades/runtime.js";
export { createEarnerFunctions };
// --- shop-runtime.ts gets what follows ---
// Idle income, payback, and whether to upgrade or to save.

export interface EarnerRow<Item extends string = string> {
  readonly id: string;
  readonly price: Amount;
  readonly baseIncome: Amount;
  readonly currency: string;
  readonly track: string | null;
  readonly costScale: Amount | null;
  readonly prestigeBonus: number;
  readonly adMultiplier: number;
  readonly priceCurrency: string | null;
  readonly priceItem: Item | null;
}

export interface EarnerData<Item extends string = string> extends CurrencyData<Item>, UpgradeData<Item> {
  readonly EARNERS: readonly EarnerRow<Item>[];
}

export interface EarnerBoosts {
  readonly prestiges?: number;
  /** Whether an ad boost is running. */
  readonly ad?: boolean;
}

export interface EarnerSaver extends EarnerBoosts {
  readonly savings?: Amount;
  /** A second, from everything else that the player owns. */
  readonly otherIncome?: Amount;
}

export interface EarnerPreview {
  cost: Amount;
  /** A second, before and after, with the boosts. */
  income: number;
  nextIncome: number;
  /** Null if it never pays back, or is paid in something that the earner does not earn. */
  paybackSeconds: number | null;
}

export interface EarnerFunctions<Item extends string = string> {
  /** What the earner costs, and in which currency or item. */
  earnerPrice(earner: string): { amount: Amount; currency: string | null; item: Item | null };
  /** The income a second. An earner without a track has only level 1. */
  earnerIncome(earner: string, level: number, boosts?: EarnerBoosts): number;
  /** What an upgrade button shows, or null at the top level. Not for a level with further costs. */
  earnerUpgradePreview(earner: string, fromLevel: number, boosts?: EarnerBoosts): EarnerPreview | null;
  /** "Buy max", as affordableUpgrades but at this earner's costs. */
  affordableEarnerUpgrades(earner: string, fromLevel: number, budget: Amount): { level: number; cost: Amount };
  /** As upgradeCosts. The earner's scale applies to the track's own cost, and not to the further costs. */
  earnerUpgradeCosts(earner: string, fromLevel: number, toLevel: number): Goods<Item>[];
  /** As buyUpgrade, at this earner's costs. */
  buyEarnerUpgrade(request: UpgradeRequest & { readonly earner: string }): UpgradePurchase<Item>;
  /** The cheapest earner of a higher base income that earns and costs the same currency, or null. */
  nextEarner(earner: string): string | null;
  /** The level to upgrade to that has `goal` saved soonest, and how soon. Null if it is never reached. */
  upgradeOrSave(earner: string, level: number, goal: Amount, saver?: EarnerSaver): { level: number; seconds: number } | null;
}

function createEarnerFunctions<Item extends string>(data: EarnerData<Item>): EarnerFunctions<Item> {
  const paidIn = { currency: null, item: null };
  const noTrack: UpgradeCurve<Item> = { paidIn, lines: new Map(), start: 1, top: 1, cost: () => 0, effect: () => 1, sum: () => 0 };
  const curves = upgradeCurves(data);
  const earners = indexBy(data.EARNERS, (row) => row.id);
  const tracks = indexBy(data.UPGRADE_TRACKS, (row) => row.id);
  const currencies = indexBy(data.CURRENCIES, (row) => row.id);

  function priceOf({ price, currency, priceCurrency, priceItem }: EarnerRow<Item>) {
    return { amount: price, currency: priceItem === null ? (priceCurrency ?? currency) : null, item: priceItem };
  }

  function earningAt(id: string, name: string, level: number, { prestiges = 0, ad = false }: EarnerBoosts = {}) {
    const row = knownRow(earners, "earner", id);
    const curve = row.track === null ? noTrack : knownRow(curves, "upgrade track", row.track);
    requireUpgradeLevel(name, curve, level);
    requireWhole("prestiges", prestiges);
    if (typeof ad !== "boolean") throw new TypeError(`ad must be true or false, not ${show(ad)}.`);
    return {
      curve,
      scale: Number(row.costScale ?? row.baseIncome),
      paysOwnUpgrades: row.track !== null && knownRow(tracks, "upgrade track", row.track).currency === row.currency,
      maximum: knownRow(currencies, "currency", row.currency).maximum,
      incomeAt(at: number): number {
        const income = Number(row.baseIncome) * curve.effect(at) * (1 + row.prestigeBonus * prestiges);
        return ad ? income * row.adMultiplier : income;
      },
    };
  }

  return {
    earnerPrice: (id) => priceOf(knownRow(earners, "earner", id)),
    earnerIncome: (id, level, boosts) => earningAt(id, "level", level, boosts).incomeAt(level),
    earnerUpgradePreview(id, fromLevel, boosts) {
      const { curve, scale, paysOwnUpgrades, incomeAt } = earningAt(id, "fromLevel", fromLevel, boosts);
      if (fromLevel === curve.top) return null;
      const cost = onlyCostOnCurve(curve, scale, fromLevel + 1, "earnerUpgradeCosts");
      const income = incomeAt(fromLevel);
      const nextIncome = incomeAt(fromLevel + 1);
      const seconds = paysOwnUpgrades && nextIncome - income > 0 ? Number(cost) / (nextIncome - income) : Infinity;
      return { cost, income, nextIncome, paybackSeconds: Number.isFinite(seconds) ? seconds : null };
    },
    affordableEarnerUpgrades(id, fromLevel, budget) {
      const { curve, scale } = earningAt(id, "fromLevel", fromLevel);
      return affordableOnCurve(curve, scale, fromLevel, budget);
    },
    earnerUpgradeCosts(id, fromLevel, toLevel) {
      const { curve, scale } = earningAt(id, "fromLevel", fromLevel);
      return costsOnCurve(curve, scale, fromLevel, toLevel);
    },
    buyEarnerUpgrade(request) {
      const { curve, scale } = earningAt(request.earner, "level", request.level);
      return buyOnCurve(curve, scale, request);
    },
    nextEarner(id) {
      const { currency, baseIncome } = knownRow(earners, "earner", id);
      let next: EarnerRow<Item> | null = null;
      for (const row of data.EARNERS) {
        if (row.currency !== currency || priceOf(row).currency !== currency) continue;
        const better = compareAmounts(row.baseIncome, baseIncome) > 0;
        if (better && (next === null || compareAmounts(row.price, next.price) < 0)) next = row;
      }
      return next && next.id;
    },
    upgradeOrSave(id, from, goal, saver = {}) {
      const { curve, scale, paysOwnUpgrades, maximum, incomeAt } = earningAt(id, "level", from, saver);
      const { otherIncome = 0, savings: saved = 0 } = saver;
      requireAmount("goal", goal);
      requireAmount("savings", saved);
      requireAmount("otherIncome", otherIncome);
      let savings = Number(saved);
      const wait = (price: number, income: number): number => {
        if (price <= savings) return 0;
        return (maximum === null || price <= Number(maximum)) && income > 0 ? (price - savings) / income : Infinity;
      };
      let best = { level: from, seconds: Infinity };
      let elapsed = 0;
      for (let level = from; level <= from + MOST_UPGRADES_AT_ONCE && elapsed < best.seconds; level++) {
        const income = incomeAt(level) + Number(otherIncome);
        const seconds = elapsed + wait(Number(goal), income);
        if (seconds < best.seconds) best = { level, seconds };
        if (!paysOwnUpgrades || level === curve.top || curve.lines.has(String(level + 1))) break;
        const cost = Number(curve.cost(level + 1, scale));
        elapsed += wait(cost, income);
        savings = Math.max(0, savings - cost);
      }
      return best.seconds === Infinity ? null : best;
    },
  };
}
