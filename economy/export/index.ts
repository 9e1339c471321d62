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
  newHub,
  walletCapacity,
  buyBasic,
  sellStack,
  quoteBulkSale,
  bulkSale,
  upgradeWallet,
  transferOchl,
  activeCarriages,
  buyCarriagePass,
  setOut,
  collect,
  useUp,
  enterCircle,
  circleOffers,
  buyOffer,
  rerollOffers,
  lostOnReturn,
  returnHome,
  settleTrialOchlToVault,
  migrateOchlWalletsFromWarehouse,
} = createShop(SHOP_DATA);
