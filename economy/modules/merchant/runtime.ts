import { type Amount, compareAmounts, multiplyAmounts, requireAmount } from "../../export/typescript/amounts.js";
import { indexBy, knownRow, requireWhole, show } from "../../export/typescript/common.js";
import { type Goods, goodsOf, rowsBy } from "../currencies/goods.js";
export { createMerchantFunctions };
// --- shop-runtime.ts gets what follows ---

export interface MerchantWare<Item extends string = string> extends Goods<Item> {
  readonly id: string;
  readonly category: string;
  readonly priceCurrency: string | null;
  readonly priceItem: Item | null;
  readonly price: Amount;
  readonly limit: number | null;
  readonly reset: string;
  readonly position: number;
}

export interface MerchantData<Item extends string = string> {
  readonly MERCHANT_CATEGORIES: readonly { readonly id: string; readonly position: number }[];
  readonly MERCHANT_OFFERS: readonly MerchantWare<Item>[];
  readonly OFFER_LINES?: readonly (Goods<Item> & { readonly offer: string; readonly side: string; readonly lootTable: string | null })[];
  readonly MERCHANT_PRODUCTS?: readonly { readonly offer: string; readonly productId: string }[];
}

/** An offer's `price` is not all that it costs if one of the two lists has its id. `offerTerms` then gives the rest. */
export interface MerchantShelf<Item extends string = string> {
  category: string;
  offers: MerchantWare<Item>[];
  /** The offers that a store sells for real money. It is left out where there are none, as is `withLines`. */
  forMoney?: string[];
  /** The offers that give or take more than their own row says. */
  withLines?: string[];
}

export interface PurchaseRequest {
  readonly offer: string;
  /** How much the player has of what the offer costs. */
  readonly held: Amount;
  /** Purchases since the limit was last reset. The game resets it by its own calendar. */
  readonly bought?: number;
  readonly count?: number;
}

export type Purchase<Item extends string = string> =
  | { readonly ok: true; readonly pay: Goods<Item>; readonly receive: Goods<Item>; readonly bought: number }
  | { readonly ok: false; readonly refusal: "limit" | "price" };

export interface MerchantFunctions<Item extends string = string> {
  /** The categories with their offers, both in shelf order. */
  merchantShelves(): MerchantShelf<Item>[];
  /** The purchases that the limit still allows, or null if there is no limit. */
  purchasesLeft(offer: string, bought: number): number | null;
  /** What changes hands, or why nothing does. It is all of `count` or none. Not for an offer with lines or for money. */
  buyFromMerchant(request: PurchaseRequest): Purchase<Item>;
}

function createMerchantFunctions<Item extends string>(data: MerchantData<Item>): MerchantFunctions<Item> {
  const offers = indexBy(data.MERCHANT_OFFERS, (offer) => offer.id);
  const named = {
    forMoney: new Set((data.MERCHANT_PRODUCTS ?? []).map((row) => row.offer)),
    withLines: new Set((data.OFFER_LINES ?? []).map((row) => row.offer)),
  };
  const inShelfOrder = <Row extends { readonly position: number }>(rows: readonly Row[]) =>
    rows.slice().sort((one, other) => one.position - other.position);

  function purchasesLeft(offer: string, bought: number): number | null {
    const { limit } = knownRow(offers, "merchant offer", offer);
    requireWhole("bought", bought);
    return limit === null ? null : Math.max(limit - bought, 0);
  }

  return {
    merchantShelves() {
      const shelves = rowsBy(inShelfOrder(data.MERCHANT_OFFERS), (offer) => offer.category);
      return inShelfOrder(data.MERCHANT_CATEGORIES).map(({ id }) => {
        const shelf: MerchantShelf<Item> = { category: id, offers: shelves.get(id) ?? [] };
        for (const list of ["forMoney", "withLines"] as const) {
          const ids = shelf.offers.map((offer) => offer.id).filter((offer) => named[list].has(offer));
          if (ids.length > 0) shelf[list] = ids;
        }
        return shelf;
      });
    },
    purchasesLeft,
    buyFromMerchant({ offer: id, held, bought = 0, count = 1 }) {
      const offer = knownRow(offers, "merchant offer", id);
      if (named.forMoney.has(id) || named.withLines.has(id)) {
        throw new RangeError(`The offer ${show(id)} has lines or costs money. Use purchaseOffer.`);
      }
      // Beyond this count a total in numbers would no longer be exact.
      const largest = Math.max(1, ...[offer.price, offer.amount].map((each) => (typeof each === "number" ? each : 1)));
      requireWhole("count", count, 1, Math.max(1, Math.floor(Number.MAX_SAFE_INTEGER / largest)));
      if (held !== Infinity) requireAmount("held", held);
      if (count > (purchasesLeft(id, bought) ?? count)) return { ok: false, refusal: "limit" };
      const pay = { currency: offer.priceCurrency, item: offer.priceItem, amount: multiplyAmounts(offer.price, count) };
      if (compareAmounts(pay.amount, held) > 0) return { ok: false, refusal: "price" };
      return { ok: true, pay, receive: goodsOf(offer, multiplyAmounts(offer.amount, count)), bought: bought + count };
    },
  };
}
