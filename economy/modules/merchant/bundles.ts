import { type Amount, addAmounts, compareAmounts, multiplyAmounts, subtractAmounts } from "../../export/typescript/amounts.js";
import { indexBy, knownRow, requireWhole } from "../../export/typescript/common.js";
import { type Goods, goodsOf, rowsBy } from "../currencies/goods.js";
import { amountHeld, type Holdings, lackingGoods, summedGoods } from "../currencies/holdings.js";
import type { CurrencyData } from "../currencies/runtime.js";
import type { MerchantData } from "./runtime.js";
export { createBundleFunctions };
// --- shop-runtime.ts gets what follows ---
// Offers with any number of lines, and offers for real money.

export interface BundleData<Item extends string = string> extends CurrencyData<Item>, MerchantData<Item> {
  readonly MERCHANT_PRODUCT_PRICES?: readonly { readonly offer: string; readonly money: string; readonly price: number }[];
}

/** So many tries of `rollLoot`, for which the table's own price is not taken. */
export interface OfferRolls {
  readonly table: string;
  readonly times: Amount;
}

/** Each currency, item and loot table comes once in a list. */
export interface OfferExchange<Item extends string = string> {
  readonly pay: Goods<Item>[];
  readonly receive: Goods<Item>[];
  readonly rolls: OfferRolls[];
}

export interface OfferTerms<Item extends string = string> extends OfferExchange<Item> {
  /** If it is set, a store takes money for the offer, so it is not free even with nothing to `pay`. */
  readonly productId: string | null;
}

export interface OfferPurchaseRequest {
  readonly offer: string;
  readonly held: Holdings;
  /** Purchases since the limit was last reset. The game resets it by its own calendar. */
  readonly bought?: number;
  readonly count?: number;
  /** The product of a receipt that the game has checked. An offer for money is refused without it. */
  readonly paidProduct?: string | null;
}

/** "full" means that a currency which refuses what does not fit has no room. `lacking` is for "price". */
export type OfferPurchase<Item extends string = string> =
  | ({ readonly ok: true; readonly bought: number } & OfferExchange<Item>)
  | { readonly ok: false; readonly refusal: "limit" | "money" | "price" | "full"; readonly lacking: Goods<Item>[] };

export interface BundleFunctions<Item extends string = string> {
  /** All that one purchase takes and gives. */
  offerTerms(offer: string): OfferTerms<Item>;
  /** What changes hands, or why nothing does. It is every line of all of `count`, or none. */
  purchaseOffer(request: OfferPurchaseRequest): OfferPurchase<Item>;
  /** The offer that a receipt is for, or null if no offer has that product. */
  offerOfProduct(productId: string): string | null;
  /** The price in a country's currency, such as "KRW", or null if the offer has none in it. */
  moneyPrice(offer: string, money: string): number | null;
}

function createBundleFunctions<Item extends string>(data: BundleData<Item>): BundleFunctions<Item> {
  const offers = indexBy(data.MERCHANT_OFFERS, (offer) => offer.id);
  const currencies = indexBy(data.CURRENCIES, (currency) => currency.id);
  const lines = rowsBy(data.OFFER_LINES ?? [], (line) => line.offer);
  const products = indexBy(data.MERCHANT_PRODUCTS ?? [], (product) => product.offer);
  const byProductId = indexBy(data.MERCHANT_PRODUCTS ?? [], (product) => product.productId);
  const prices = rowsBy(data.MERCHANT_PRODUCT_PRICES ?? [], (row) => row.offer);

  function offerTerms(id: string): OfferTerms<Item> {
    const offer = knownRow(offers, "merchant offer", id);
    const side = (name: string) => (lines.get(id) ?? []).filter((line) => line.side === name);
    const rolls = new Map<string, OfferRolls>();
    for (const { lootTable: table, amount } of side("get")) {
      if (table !== null) rolls.set(table, { table, times: addAmounts(rolls.get(table)?.times ?? 0, amount) });
    }
    return {
      pay: summedGoods([{ currency: offer.priceCurrency, item: offer.priceItem, amount: offer.price }, ...side("pay")]),
      receive: summedGoods([offer, ...side("get")]),
      rolls: Array.from(rolls.values()),
      productId: products.get(id)?.productId ?? null,
    };
  }

  /** The player would have paid, and then not be given this part. */
  function isRefused(gain: Goods, pay: readonly Goods[], held: Holdings): boolean {
    const currency = gain.currency === null ? undefined : currencies.get(gain.currency);
    if (!currency || currency.maximum === null || currency.overflow !== "refuse") return false;
    const left = subtractAmounts(amountHeld(held, gain), pay.find((each) => each.currency === currency.id)?.amount ?? 0);
    return compareAmounts(addAmounts(left, gain.amount), currency.maximum) > 0;
  }

  return {
    offerTerms,
    purchaseOffer({ offer, held, bought = 0, count = 1, paidProduct = null }) {
      const once = offerTerms(offer);
      const { limit } = knownRow(offers, "merchant offer", offer);
      // Beyond this count a total in numbers would no longer be exact.
      const amounts = [...once.pay, ...once.receive].map((each) => each.amount).concat(once.rolls.map((each) => each.times));
      const largest = amounts.reduce<number>((most, each) => (typeof each === "number" ? Math.max(most, each) : most), 1);
      requireWhole("count", count, 1, Math.max(1, Math.floor(Number.MAX_SAFE_INTEGER / largest)));
      requireWhole("bought", bought);
      const inAll = (goods: Goods<Item>[]) => goods.map((each) => goodsOf(each, multiplyAmounts(each.amount, count)));
      const [pay, receive] = [inAll(once.pay), inAll(once.receive)];
      const lacking = lackingGoods(pay, held);
      if (limit !== null && bought + count > limit) return { ok: false, refusal: "limit", lacking: [] };
      if (paidProduct !== once.productId) return { ok: false, refusal: "money", lacking: [] };
      if (lacking.length > 0) return { ok: false, refusal: "price", lacking };
      if (receive.some((gain) => isRefused(gain, pay, held))) return { ok: false, refusal: "full", lacking };
      const rolls = once.rolls.map(({ table, times }) => ({ table, times: multiplyAmounts(times, count) }));
      return { ok: true, pay, receive, rolls, bought: bought + count };
    },
    offerOfProduct: (productId) => byProductId.get(productId)?.offer ?? null,
    moneyPrice(offer, money) {
      knownRow(offers, "merchant offer", offer);
      return prices.get(offer)?.find((row) => row.money === money)?.price ?? null;
    },
  };
}
