${sources}
/** A price, a cost or a balance. It may be its digits as text too, once the data has an amount above 2^53. */
export type Amount = ${amount};

export { addAmounts, addKeepingDigits, subtractAmounts, multiplyAmounts, compareAmounts };
export { amountInDigits, numberIfSmall, requireAmount };

/** What the runtime reads. The types are wide, so that parsed or imported JSON fits as well as the constants. */
export interface ShopData<Item extends string = string>${extends_data} {
  readonly formatVersion: number;
}

export interface Shop<Item extends string = string>${extends_functions} {}

/** The functions over this data, which may be that of an older release. */
export function createShop<Item extends string = string>(data: ShopData<Item>): Shop<Item> {
  requireVersion("formatVersion", data?.formatVersion, ${format_versions});
  requireCellsOfFunctions(data, LEFT_OUT);
  data = withDefaults(data);
  const shop = { ${functions} };
  for (const name of LEFT_OUT) delete Object(shop)[name];
  return shop;
}

/** Parsed JSON as data: what an older release lacks gets its default, and broken data throws. */
export function readShopData(parsed: unknown): ShopData {
  if (isObject(parsed)) requireVersion("formatVersion", parsed["formatVersion"], ${format_versions});
  requireCellsOfFunctions(parsed, LEFT_OUT);
  const data = withDefaults(parsed);
  requireFit(data, OUTLINE, "");
  return data as ShopData;
}

export { withDefaults };

/** In an export for the client, the functions that read what is server-only. */
const LEFT_OUT: readonly string[] = ${left_out};

const ON_BY_DEFAULT: readonly string[] = ${on_by_default};

const OUTLINE: Outline = {
  fields: {
${outlines}  },
};
