import { SHOP_DATA } from "./shop-data.js";
import { createShop } from "./shop-runtime.js";

export * from "./shop-data.js";
export * from "./shop-runtime.js";

export const {
  generateShopOffers,
  rerollCost,
  itemPrice,
  academyBasicGoldPrice,
  walletUpgradeCost,
  transferHubWalletOchl,
} = createShop(SHOP_DATA);
