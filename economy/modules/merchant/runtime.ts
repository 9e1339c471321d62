import { indexBy, knownRow, requireWhole, show } from "../../export/typescript/common.js";
import { type Goods, goodsOf, rowsBy } from "../currencies/goods.js";
export { createMerchantFunctions };
// --- shop-runtime.ts gets what follows ---

export interface MerchantWare<Item extends string = string> extends Goods<Item> {
  readonly id: string;
  readonly category: string;
  readonly priceCurrency: string | null;
  readonly priceItem: Item | null;
  readonly price: number;
  readonly limit: number | null;
  readonly reset: string;
  readonly position: number;
}

export interface MerchantData<Item extends string = string> {
  readonly MERCHANT_CATEGORIES: readonly { readonly id: string; readonly position: number }[];
  readonly MERCHANT_OFFERS: readonly MerchantWare<Item>[];
}

export interface PurchaseRequest {
  readonly offer: string;
  /** How much the player has of what the offer costs. */
  readonly held: number;
  /** Purchases since the limit was last reset. The game resets it by its own calendar. */
  readonly bought?: number;
  readonly count?: number;
}

export type Purchase<Item extends string = string> =
  | { readonly ok: true; readonly pay: Goods<Item>; readonly receive: Goods<Item>; readonly bought: number }
  | { readonly ok: false; readonly refusal: "limit" | "price" };

export interface MerchantFunctions<Item extends string = string> {
  /** The categories with their offers, both in shelf order. */
  merchantShelves(): { category: string; offers: MerchantWare<Item>[] }[];
  /** The purchases that the limit still allows, or null if there is no limit. */
  purchasesLeft(offer: string, bought: number): number | null;
  /** What changes hands, or why nothing does. It is all of `count` or none. */
  buyFromMerchant(request: PurchaseRequest): Purchase<Item>;
}

function createMerchantFunctions<Item extends string>(data: MerchantData<Item>): MerchantFunctions<Item> {
  const offers = indexBy(data.MERCHANT_OFFERS, (offer) => offer.id);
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
      return inShelfOrder(data.MERCHANT_CATEGORIES).map(({ id }) => ({ category: id, offers: shelves.get(id) ?? [] }));
    },
    purchasesLeft,
    buyFromMerchant({ offer: id, held, bought = 0, count = 1 }) {
      const offer = knownRow(offers, "merchant offer", id);
      // Beyond this count a total would no longer be exact.
      requireWhole("count", count, 1, Math.floor(Number.MAX_SAFE_INTEGER / Math.max(offer.price, offer.amount)));
      if (typeof held !== "number" || !(held >= 0)) throw new RangeError(`held must be a number from 0, not ${show(held)}.`);
      if (count > (purchasesLeft(id, bought) ?? count)) return { ok: false, refusal: "limit" };
      const pay = { currency: offer.priceCurrency, item: offer.priceItem, amount: offer.price * count };
      if (pay.amount > held) return { ok: false, refusal: "price" };
      return { ok: true, pay, receive: goodsOf(offer, offer.amount * count), bought: bought + count };
    },
  };
}
