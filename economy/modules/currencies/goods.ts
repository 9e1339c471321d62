import type { Amount } from "../../export/typescript/amounts.js";
export { goodsOf, rowsBy };
// --- shop-runtime.ts gets what follows ---
/** An amount of a currency or of an item. Exactly one of the two is set. */
export interface Goods<Item extends string = string> {
  readonly currency: string | null;
  readonly item: Item | null;
  readonly amount: Amount;
}

function goodsOf<Item extends string>(row: Goods<Item>, amount = row.amount): Goods<Item> {
  return { currency: row.currency, item: row.item, amount };
}

function rowsBy<Row>(rows: readonly Row[], keyOf: (row: Row) => string): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  rows.forEach((row) => {
    const group = groups.get(keyOf(row));
    if (group) group.push(row);
    else groups.set(keyOf(row), [row]);
  });
  return groups;
}
