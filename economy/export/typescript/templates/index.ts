import { SHOP_DATA } from "./shop-data.js";
import { createShop } from "./shop-runtime.js";

export * from "./shop-data.js";
export * from "./shop-runtime.js";

export const {
${functions}} = createShop(SHOP_DATA);
