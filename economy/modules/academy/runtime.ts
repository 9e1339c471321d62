import { indexBy, knownRow, requireVersion, requireWhole, show } from "../../export/typescript/common.js";
import { createHub } from "./hub/runtime.js";
import type { HubFunctions } from "./hub/types.js";
import { generator, LARGEST_WORD, wordsOf } from "../../maths/rng.js";
export { createAcademyFunctions };
// --- shop-runtime.ts gets what follows ---
// The summon circle, the prices and the wallet.

export interface AcademyData<Item extends string = string> {
  readonly offerAlgorithm: number;
  readonly ITEM_DEFS: readonly ShopItem<Item>[];
  readonly ACADEMY_GOLD_BASIC_PRICES: Readonly<Record<string, number>>;
  readonly SCRAP_PRICES?: readonly { readonly scrapTier: number; readonly gold: number }[];
  readonly BALANCE: {
    readonly shopSlots: number;
    readonly floorCount: number;
    readonly pricePerFloor: number;
    readonly rerollBaseCost: number;
    readonly rerollCostStep: number;
    readonly walletMaxStep: number;
    readonly warehouseSlots: number;
    readonly maxCarriages: number;
    readonly materialSellGoldByStar: Readonly<Record<number, number>>;
    readonly gearSellGoldByTier: Readonly<Record<number, number>>;
  };
  readonly OCHL_WALLET_LADDER: readonly {
    readonly step: number;
    readonly capacity: number;
    readonly cost: number;
    readonly paySource: string | null;
  }[];
  readonly WALLET_MIGRATIONS: readonly { readonly legacyTier: string; readonly step: number }[];
  readonly CARRIAGE_PASSES: readonly { readonly hours: number; readonly price: number }[];
  readonly TIERS: readonly { readonly tier: number; readonly price: number; readonly arcanePercent: number }[];
  readonly BIOMES: readonly { readonly id: string }[];
  readonly BIOME_WEIGHTS: readonly { readonly biome: string; readonly tag: string; readonly percent: number }[];
  readonly FLOOR_WEIGHTS: readonly { readonly fromFloor: number; readonly tier: number; readonly weight: number }[];
  readonly CUSTOM_CATEGORIES?: readonly CustomWord[];
  readonly CUSTOM_RARITIES?: readonly CustomWord[];
}

export interface ShopItem<Item extends string = string> {
  readonly id: Item;
  readonly category: string;
  readonly tier: number;
  readonly rarity: string;
  readonly tags: readonly string[];
  readonly shopPool: boolean;
  readonly shopBasic: boolean;
  readonly statBuff: boolean;
  readonly weight: number;
  readonly minFloor: number;
  readonly maxFloor: number | null;
  readonly circlePrice: number | null;
  readonly stackSize: number;
}

/** A team's own category or rarity, and the built-in one that it counts as. */
export interface CustomWord {
  readonly name: string;
  readonly countsAs: string;
}

export interface OfferRequest {
  /** 1 to BALANCE.floorCount. */
  readonly floor: number;
  /** A biome's id, in any case. */
  readonly biome: string;
  /** 0 to 2^32 - 1. */
  readonly seed: number;
  /** How often the player has rerolled this shop. Default 0. */
  readonly reroll?: number | undefined;
  readonly arcane?: boolean | undefined;
}

export interface Offer<Item extends string = string> {
  id: Item;
  price: number;
}

export interface WalletTransfer {
  vaultOchl: number;
  walletOchl: number;
  moved: number;
}

export interface AcademyFunctions<Item extends string = string> extends PriceFunctions<Item>, HubFunctions<Item> {}

/** The functions that need no player's state. */
export interface PriceFunctions<Item extends string = string> {
  /** The summon circle's offers, as drawn. The same request always gives the same offers. */
  generateShopOffers(request: OfferRequest): Offer<Item>[];
  /** The Ochl that the next reroll costs. */
  rerollCost(rerollsSoFar: number): number;
  /** The circle's price for a tier, before the floor is added. */
  itemPrice(tier: number): number;
  /** The gold tab's price, or null if it does not sell the item. */
  academyBasicGoldPrice(id: string): number | null;
  /** What the step after the current one costs, or null from BALANCE.walletMaxStep on. */
  walletUpgradeCost(step: number): number | null;
  /** A deposit goes from the vault into the wallet. Moves as much of `amount` as is there and fits. */
  transferHubWalletOchl(
    vaultOchl: number,
    walletOchl: number,
    capacity: number,
    amount: number,
    direction: "deposit" | "withdraw",
  ): WalletTransfer;
}

const OFFER_ALGORITHM = 1;
const MOST_REROLLS = 1000000;
const NEVER_IN_CIRCLE = ["material", "scrap", "oopart", "wallet", "cosmetic"];
const BELOW_RARE = ["common", "uncommon"];

function createAcademyFunctions<Item extends string>(data: AcademyData<Item>): AcademyFunctions<Item> {
  requireVersion("offerAlgorithm", data.offerAlgorithm, OFFER_ALGORITHM);
  const balance = data.BALANCE;
  const candidates = circleCandidates(data);
  // Maps, because an object would answer for ids such as "constructor".
  const tiers = indexBy(data.TIERS, (row) => row.tier);
  const biomes = indexBy(data.BIOMES, (row) => row.id.toLowerCase());
  const ladder = indexBy(data.OCHL_WALLET_LADDER, (row) => row.step);
  const goldIds = indexBy(Object.keys(data.ACADEMY_GOLD_BASIC_PRICES), (id) => id.toLowerCase());
  const itemPrice = (tier: number) => knownRow(tiers, "price for tier", tier).price;

  function pool(floor: number, biome: string, arcane: boolean): Weighted<ShopItem<Item>>[] {
    const reached = data.FLOOR_WEIGHTS.filter((row) => row.fromFloor <= floor);
    const start = reached.reduce((highest, row) => Math.max(highest, row.fromFloor), 0);
    const band = indexBy(reached.filter((row) => row.fromFloor === start), (row) => row.tier);
    const percents = data.BIOME_WEIGHTS.filter((row) => row.biome === biome).map((row) => ({
      tag: row.tag.toLowerCase(),
      percent: row.percent,
    }));
    const weighted: Weighted<ShopItem<Item>>[] = [];
    for (const { item, tags } of candidates) {
      const floorRow = band.get(item.tier);
      if (!floorRow || floor < item.minFloor || floor > (item.maxFloor ?? floor)) continue;
      // This order of operations is part of the algorithm: another would round differently.
      let weight = item.weight * floorRow.weight;
      for (const { tag, percent } of percents) if (tags.has(tag)) weight = (weight * percent) / 100;
      if (arcane) weight = (weight * (tiers.get(item.tier)?.arcanePercent ?? 100)) / 100;
      if (weight > 0) weighted.push({ value: item, weight });
    }
    return weighted;
  }

  const prices: PriceFunctions<Item> = {
    generateShopOffers({ floor, biome, seed, reroll = 0, arcane = false }) {
      requireWhole("floor", floor, 1, balance.floorCount);
      const place = typeof biome === "string" ? biomes.get(biome.toLowerCase()) : undefined;
      if (!place) {
        throw new RangeError(`There is no biome ${show(biome)}. Biomes: ${data.BIOMES.map((row) => row.id).join(", ")}.`);
      }
      requireWhole("seed", seed, 0, LARGEST_WORD);
      requireWhole("reroll", reroll, 0, MOST_REROLLS);
      if (typeof arcane !== "boolean") throw new TypeError(`arcane must be true or false, not ${show(arcane)}.`);
      const nextFraction = generator([seed, floor, reroll, arcane ? 1 : 0].concat(wordsOf(place.id)));
      return draw(pool(floor, place.id, arcane), balance.shopSlots, nextFraction).map((item) => ({
        id: item.id,
        price: item.circlePrice ?? itemPrice(item.tier) + balance.pricePerFloor * floor,
      }));
    },

    rerollCost(rerollsSoFar) {
      requireWhole("rerollsSoFar", rerollsSoFar, 0, MOST_REROLLS);
      return balance.rerollBaseCost + balance.rerollCostStep * rerollsSoFar;
    },

    itemPrice,

    academyBasicGoldPrice(id) {
      if (typeof id !== "string") throw new TypeError(`id must be a string, not ${show(id)}.`);
      const stored = goldIds.get(id.toLowerCase());
      return stored === undefined ? null : (data.ACADEMY_GOLD_BASIC_PRICES[stored] ?? null);
    },

    walletUpgradeCost(step) {
      requireWhole("step", step);
      return step < balance.walletMaxStep ? (ladder.get(step + 1)?.cost ?? null) : null;
    },

    transferHubWalletOchl(vaultOchl, walletOchl, capacity, amount, direction) {
      requireWhole("vaultOchl", vaultOchl);
      requireWhole("walletOchl", walletOchl);
      requireWhole("capacity", capacity);
      requireWhole("amount", amount);
      if (direction === "deposit") {
        // A wallet may hold more than its capacity after a rebalance. It keeps that, and takes no more.
        const moved = Math.min(amount, vaultOchl, Math.max(0, capacity - walletOchl));
        return { vaultOchl: vaultOchl - moved, walletOchl: walletOchl + moved, moved };
      }
      if (direction === "withdraw") {
        const moved = Math.min(amount, walletOchl);
        return { vaultOchl: vaultOchl + moved, walletOchl: walletOchl - moved, moved };
      }
      throw new RangeError(`direction must be "deposit" or "withdraw", not ${show(direction)}.`);
    },
  };
  return { ...prices, ...createHub(data, prices) };
}

/** The items that the circle may offer somewhere, each with the words by which a biome can weigh it. */
function circleCandidates<Item extends string>(data: AcademyData<Item>): { item: ShopItem<Item>; tags: Set<string> }[] {
  const categories = indexBy(data.CUSTOM_CATEGORIES ?? [], (row) => row.name);
  const rarities = indexBy(data.CUSTOM_RARITIES ?? [], (row) => row.name);
  const categoryOf = (item: ShopItem) => categories.get(item.category)?.countsAs ?? item.category;

  function isForbidden(item: ShopItem): boolean {
    const id = item.id.toLowerCase();
    const category = categoryOf(item);
    if (NEVER_IN_CIRCLE.indexOf(category) >= 0 || id.startsWith("mat.") || id.startsWith("item.wallet.")) return true;
    if (category === "consumable") return item.statBuff;
    if (category !== "chimera_orb") return false;
    const rarity = rarities.get(item.rarity)?.countsAs ?? item.rarity;
    return !(item.shopBasic && item.tier === 1 && BELOW_RARE.indexOf(rarity) >= 0);
  }

  return data.ITEM_DEFS.filter((item) => item.shopPool && !isForbidden(item)).map((item) => ({
    item,
    tags: new Set(item.tags.concat(item.category, categoryOf(item)).map((word) => word.toLowerCase())),
  }));
}

interface Weighted<Value> {
  readonly value: Value;
  readonly weight: number;
}

/** Takes up to `count` values out of `left`, each in proportion to its weight. */
function draw<Value>(left: Weighted<Value>[], count: number, nextFraction: () => number): Value[] {
  const drawn: Value[] = [];
  while (drawn.length < count && left.length > 0) {
    const target = nextFraction() * left.reduce((total, entry) => total + entry.weight, 0);
    let running = 0;
    const found = left.findIndex((entry) => (running += entry.weight) > target);
    // -1, when rounding leaves the target at the very end, takes the last one.
    for (const entry of left.splice(found, 1)) drawn.push(entry.value);
  }
  return drawn;
}
