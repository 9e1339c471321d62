import type { BulkSale, CircleVisit, Hub, HubFunctions, HubRefusal, HubResult, HubRun, HubStack, OchlPaySource } from "./types.js";
import type { Offer, PriceFunctions, AcademyData } from "../runtime.js";
export { createHub };
// --- shop-runtime.ts gets what follows ---

const HOUR = 3600000;
const CONFIRMATIONS = 2;
const GEAR = ["weapon", "armor", "accessory"];
const OCHL_WALLET_PREFIX = "item.wallet.ochl.";

/** The hub's part of `createShop`. */
function createHub<Item extends string>(data: AcademyData<Item>, shop: PriceFunctions<Item>): HubFunctions<Item> {
  const balance = data.BALANCE;
  const items = new Map(data.ITEM_DEFS.map((item) => [item.id.toLowerCase(), item] as const));
  const countsAs = new Map((data.CUSTOM_CATEGORIES ?? []).map((row) => [row.name, row.countsAs] as const));
  const itemOf = (id: string) => items.get(id.toLowerCase());
  const isMaterial = (id: string) => id.toLowerCase().startsWith("mat.");
  const isGear = (id: string) => GEAR.indexOf(categoryOf(id)) >= 0;
  const isScrap = (id: string) => categoryOf(id) === "scrap";
  const scrapGold = new Map((data.SCRAP_PRICES ?? []).map((row) => [row.scrapTier, row.gold] as const));
  const isWallet = (id: string) => categoryOf(id) === "wallet" || id.toLowerCase().startsWith("item.wallet.");

  function categoryOf(id: string): string {
    const category = itemOf(id)?.category ?? "";
    return countsAs.get(category) ?? category;
  }

  /** A save may be at a step that the ladder has lost. It then holds what the nearest step below holds. */
  function walletCapacity(step: number): number {
    return data.OCHL_WALLET_LADDER.filter((row) => row.step <= step).pop()?.capacity ?? 0;
  }

  /** Puts in as many as fit, open stacks first, and tells how many did not. */
  function store(warehouse: HubStack[], id: string, qty: number): number {
    const limit = Math.max(itemOf(id)?.stackSize ?? 1, 1);
    warehouse.forEach((row, index) => {
      if (row.qty >= limit || isUnhatched(row) || row.id.toLowerCase() !== id.toLowerCase()) return;
      const added = Math.min(qty, limit - row.qty);
      warehouse[index] = { ...row, qty: row.qty + added };
      qty -= added;
    });
    while (qty > 0 && warehouse.length < balance.warehouseSlots) {
      warehouse.push({ id, qty: Math.min(qty, limit) });
      qty -= Math.min(qty, limit);
    }
    return qty;
  }

  function unitGold(stack: HubStack): number | HubRefusal {
    const item = itemOf(stack.id);
    if (!item) return "unregistered-item";
    if (isWallet(item.id)) return "wallet-item";
    if (isUnhatched(stack)) return "unhatched-orb";
    if (isMaterial(item.id)) return balance.materialSellGoldByStar[item.tier] ?? "not-bought";
    if (isScrap(item.id)) return scrapGold.get(item.tier) ?? "not-bought";
    return (isGear(item.id) ? balance.gearSellGoldByTier[item.tier] : undefined) ?? "not-bought";
  }

  function quoteBulkSale(hub: Hub, upTo: number, withGear: boolean): BulkSale {
    const sale: BulkSale = { rows: [], qty: 0, gold: 0 };
    hub.hubWarehouse.forEach((stack, index) => {
      const item = itemOf(stack.id);
      const gold = unitGold(stack);
      if (!item || typeof gold !== "number" || !(item.tier <= upTo)) return;
      if (!withGear && !isMaterial(item.id) && !isScrap(item.id)) return;
      sale.rows.push(index);
      sale.qty += stack.qty;
      sale.gold += gold * stack.qty;
    });
    return sale;
  }

  function paid(hub: Hub, source: OchlPaySource, price: number): Partial<Hub> {
    if (source === "vault") return { vaultOchl: afterPaying("vault-short", hub.vaultOchl, price) };
    // A wallet may hold more than its capacity after a rebalance, and may spend it.
    if (price > Math.max(walletCapacity(hub.ochlWalletStep), hub.walletOchl)) refuse("wallet-too-small");
    return { walletOchl: afterPaying("wallet-short", hub.walletOchl, price) };
  }

  function offersAt(visit: CircleVisit): Offer<Item>[] {
    try {
      return shop.generateShopOffers(visit);
    } catch (error) {
      if (error instanceof RangeError) refuse("no-such-circle");
      throw error;
    }
  }

  function unpacked(hub: Hub): { warehouse: HubStack[]; lost: HubStack[] } {
    const warehouse = hub.hubWarehouse.slice();
    const lost: HubStack[] = [];
    for (const { id, qty, copied } of hub.run?.backpack ?? []) {
      const leftOver = copied ? 0 : store(warehouse, id, qty);
      if (leftOver > 0) lost.push({ id, qty: leftOver });
    }
    return { warehouse, lost };
  }

  const activeCarriages = (hub: Hub, now: number) => hub.carriages.filter((carriage) => carriage.endsAt > now);

  function settleTrialOchlToVault(reserve: number, sealed = 0): number {
    if (!isAmount(reserve, 0) || !isAmount(sealed, 0)) {
      throw new RangeError(`reserve and sealed must be whole numbers from 0, not ${reserve} and ${sealed}.`);
    }
    return reserve + sealed;
  }

  return {
    newHub: () => ({
      metaGold: 0, vaultOchl: 0, walletOchl: 0, ochlWalletStep: 0, hubWarehouse: [], carriages: [], run: null,
    }),
    walletCapacity,
    quoteBulkSale,
    activeCarriages,
    settleTrialOchlToVault,
    circleOffers: (hub) => (hub.run?.circle ? shop.generateShopOffers(hub.run.circle) : []),
    lostOnReturn: (hub) => unpacked(hub).lost,

    buyBasic: (hub, id, qty = 1) => atHome(hub, () => {
      requireHubAmount(qty);
      const price = shop.academyBasicGoldPrice(id) ?? refuse("not-on-sale");
      const metaGold = afterPaying("gold-short", hub.metaGold, price * qty);
      const hubWarehouse = hub.hubWarehouse.slice();
      if (store(hubWarehouse, itemOf(id)?.id ?? id, qty) > 0) refuse("warehouse-full");
      return { metaGold, hubWarehouse };
    }),

    sellStack: (hub, row, qty) => atHome(hub, () => {
      requireHubAmount(qty);
      const gold = unitGold(rowAt(hub.hubWarehouse, row));
      if (typeof gold !== "number") refuse(gold);
      return { hubWarehouse: without(hub.hubWarehouse, row, qty), metaGold: hub.metaGold + gold * qty };
    }),

    bulkSale: (hub, upTo, withGear, confirmations) => atHome(hub, () => {
      const { rows, gold } = quoteBulkSale(hub, upTo, withGear);
      if (rows.length === 0) refuse("nothing-to-sell");
      if (!(confirmations >= CONFIRMATIONS)) refuse("not-confirmed");
      const hubWarehouse = hub.hubWarehouse.filter((_, index) => rows.indexOf(index) < 0);
      return { hubWarehouse, metaGold: hub.metaGold + gold };
    }),

    upgradeWallet: (hub, source) => atHome(hub, () => {
      if (hub.ochlWalletStep >= balance.walletMaxStep) refuse("top-step");
      const next = data.OCHL_WALLET_LADDER.find((row) => row.step === hub.ochlWalletStep + 1) ?? refuse("no-such-step");
      const known = source === "vault" || source === "wallet";
      if (!known || (next.paySource !== source && next.paySource !== "either")) refuse("wrong-source");
      return { ...paid(hub, source, next.cost), ochlWalletStep: next.step };
    }),

    transferOchl: (hub, amount, direction) => atHome(hub, () => {
      requireHubAmount(amount);
      const capacity = walletCapacity(hub.ochlWalletStep);
      if (direction === "withdraw") {
        if (hub.walletOchl === 0) refuse("wallet-empty");
      } else if (direction === "deposit") {
        if (hub.ochlWalletStep === 0 && capacity === 0) refuse("wallet-locked");
        if (hub.walletOchl >= capacity) refuse("wallet-full");
        if (hub.vaultOchl === 0) refuse("vault-empty");
      } else refuse("bad-direction");
      const after = shop.transferHubWalletOchl(hub.vaultOchl, hub.walletOchl, capacity, amount, direction);
      return { vaultOchl: after.vaultOchl, walletOchl: after.walletOchl };
    }),

    buyCarriagePass: (hub, hours, now) => atHome(hub, () => {
      requireHubAmount(now, 0);
      const { price } = data.CARRIAGE_PASSES.find((row) => row.hours === hours) ?? refuse("not-on-sale");
      const active = activeCarriages(hub, now);
      if (active.length >= balance.maxCarriages) refuse("too-many-carriages");
      const carriages = active.concat({ hours, endsAt: now + hours * HOUR });
      return { ...paid(hub, hub.ochlWalletStep > 0 ? "wallet" : "vault", price), carriages };
    }),

    setOut: (hub, ochl, ruins = false) => atHome(hub, () => {
      requireHubAmount(ochl, 0);
      const backpack = hub.hubWarehouse
        .filter(({ id }) => isGear(id) && shop.academyBasicGoldPrice(id) !== null)
        .map(({ id, qty }) => ({ id, qty, copied: true }));
      const vaultOchl = afterPaying("vault-short", hub.vaultOchl, ochl);
      return { vaultOchl, run: { ochlReserve: ochl, ruins, backpack, circle: null } };
    }),

    collect: (hub, ochl, loot = []) => onRun(hub, (run) => {
      requireHubAmount(ochl, 0);
      for (const { qty } of loot) requireHubAmount(qty);
      const found = loot.map(({ id, qty }) => ({ id, qty, copied: false }));
      return { ochlReserve: run.ochlReserve + ochl, backpack: run.backpack.concat(found) };
    }),

    useUp: (hub, row, qty = 1) => onRun(hub, (run) => {
      requireHubAmount(qty);
      return { backpack: without(run.backpack, row, qty) };
    }),

    enterCircle: (hub, floor, biome, seed, arcane = false) => onRun(hub, (run) => {
      if (run.ruins) refuse("no-circle-in-ruins");
      const circle = { floor, biome, seed, arcane, reroll: 0, sold: [] };
      offersAt(circle);
      return { circle };
    }),

    buyOffer: (hub, slot) => onRun(hub, (run) => {
      const visit = run.circle ?? refuse("not-in-a-circle");
      const { id, price } = rowAt(offersAt(visit), slot);
      if (visit.sold.indexOf(slot) >= 0) refuse("sold-out");
      return {
        ochlReserve: afterPaying("reserve-short", run.ochlReserve, price),
        backpack: run.backpack.concat({ id, qty: 1, copied: false }),
        circle: { ...visit, sold: visit.sold.concat(slot) },
      };
    }),

    rerollOffers: (hub, arcane = false) => onRun(hub, (run) => {
      const visit = run.circle ?? refuse("not-in-a-circle");
      const circle = { ...visit, reroll: visit.reroll + 1, arcane, sold: [] };
      offersAt(circle);
      return { ochlReserve: afterPaying("reserve-short", run.ochlReserve, shop.rerollCost(visit.reroll)), circle };
    }),

    returnHome: (hub) => transact(hub, () => {
      const run = hub.run ?? refuse("not-on-a-run");
      const vaultOchl = hub.vaultOchl + settleTrialOchlToVault(run.ochlReserve);
      return { run: null, vaultOchl, hubWarehouse: unpacked(hub).warehouse };
    }),

    migrateOchlWalletsFromWarehouse(hub) {
      const { ochlWalletTier, ochlWalletStep, ...rest } = hub;
      const warehouse = hub.hubWarehouse ?? [];
      const owned = warehouse.map(({ id }) => id.toLowerCase());
      if (ochlWalletTier) owned.push(OCHL_WALLET_PREFIX + ochlWalletTier.toLowerCase());
      const steps = data.WALLET_MIGRATIONS
        .filter((row) => owned.indexOf(OCHL_WALLET_PREFIX + row.legacyTier.toLowerCase()) >= 0)
        .map((row) => row.step);
      const hubWarehouse = warehouse.filter(({ id }) => !isWallet(id));
      return { ...rest, hubWarehouse, ochlWalletStep: Math.max(ochlWalletStep ?? 0, ...steps) };
    },
  };
}

/** Carries a refusal out to `transact`; the caller never sees one thrown. */
class Refused {
  readonly refusal: HubRefusal;
  constructor(refusal: HubRefusal) {
    this.refusal = refusal;
  }
}

function refuse(refusal: HubRefusal): never {
  throw new Refused(refusal);
}

function transact<State extends Hub>(hub: State, changes: () => Partial<Hub>): HubResult<State> {
  try {
    const next = { ...hub, ...changes() };
    const ochl = next.vaultOchl + next.walletOchl + (next.run?.ochlReserve ?? 0);
    if (Math.max(next.metaGold, ochl) > Number.MAX_SAFE_INTEGER) refuse("too-large");
    return { ok: true, hub: next };
  } catch (error) {
    if (error instanceof Refused) return { ok: false, hub, refusal: error.refusal };
    throw error;
  }
}

function atHome<State extends Hub>(hub: State, changes: () => Partial<Hub>): HubResult<State> {
  return transact(hub, () => (hub.run ? refuse("on-a-run") : changes()));
}

function onRun<State extends Hub>(hub: State, changes: (run: HubRun) => Partial<HubRun>): HubResult<State> {
  return transact(hub, () => (hub.run ? { run: { ...hub.run, ...changes(hub.run) } } : refuse("not-on-a-run")));
}

function isAmount(amount: number, least: number): boolean {
  return Number.isSafeInteger(amount) && amount >= least;
}

function requireHubAmount(amount: number, least = 1): void {
  if (!isAmount(amount, least)) refuse("bad-amount");
}

function afterPaying(refusal: HubRefusal, held: number, price: number): number {
  return price <= held ? held - price : refuse(refusal);
}

function isUnhatched(stack: HubStack): boolean {
  return stack.chimeraHatchReadyAt !== undefined && stack.chimeraHatchReadyAt !== null;
}

function rowAt<Row>(rows: readonly Row[], index: number): Row {
  return (isAmount(index, 0) ? rows[index] : undefined) ?? refuse("no-such-row");
}

function without<Row extends { readonly qty: number }>(rows: readonly Row[], index: number, qty: number): Row[] {
  const row = rowAt(rows, index);
  if (qty > row.qty) refuse("stack-short");
  return rows.slice(0, index).concat(qty < row.qty ? [{ ...row, qty: row.qty - qty }] : [], rows.slice(index + 1));
}
