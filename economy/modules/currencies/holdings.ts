import { type Amount, addAmounts, compareAmounts, requireAmount, subtractAmounts } from "../../export/typescript/amounts.js";
import { show } from "../../export/typescript/common.js";
import { type Goods, goodsOf } from "./goods.js";
export { summedGoods, amountHeld, lackingGoods };
// --- shop-runtime.ts gets what follows ---
/** What a player has, by id. What is left out counts as none. */
export interface Holdings {
  readonly currencies?: { readonly [id: string]: Amount | undefined };
  readonly items?: { readonly [id: string]: Amount | undefined };
}

/** Each currency or item once, in the order in which they first come, and none with an amount of 0. */
function summedGoods<Item extends string>(lines: readonly Goods<Item>[]): Goods<Item>[] {
  const sums = new Map<string, Goods<Item>>();
  for (const line of lines) {
    if (Number(line.amount) === 0 || (line.currency === null && line.item === null)) continue;
    const key = line.currency === null ? `i${line.item}` : `c${line.currency}`;
    const earlier = sums.get(key);
    sums.set(key, goodsOf(line, earlier ? addAmounts(earlier.amount, line.amount) : line.amount));
  }
  return Array.from(sums.values());
}

function amountHeld(held: Holdings, { currency, item }: Goods): Amount {
  const [among, id] = currency === null ? [held.items, item ?? ""] : [held.currencies, currency];
  const amount = (among && Object.prototype.hasOwnProperty.call(among, id) ? among[id] : undefined) ?? 0;
  requireAmount(`held ${show(id)}`, amount);
  return amount;
}

/** How much more of each it would take to pay the price. */
function lackingGoods<Item extends string>(price: readonly Goods<Item>[], held: Holdings): Goods<Item>[] {
  if (typeof held !== "object" || held === null || Object.keys(held).some((key) => key !== "currencies" && key !== "items")) {
    throw new TypeError("held must be an object with only currencies and items, each an object of amounts by id.");
  }
  return price
    .filter((each) => compareAmounts(each.amount, amountHeld(held, each)) > 0)
    .map((each) => goodsOf(each, subtractAmounts(each.amount, amountHeld(held, each))));
}
