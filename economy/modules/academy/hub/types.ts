import type { Offer } from "../runtime.js";
// --- shop-runtime.ts gets what follows ---
// The hub: a player's state, and the transactions on it.

/** One slot of the warehouse. */
export interface HubStack {
  readonly id: string;
  readonly qty: number;
  /** Set on an orb that has not hatched. */
  readonly chimeraHatchReadyAt?: number | null | undefined;
}

export interface HubCarriage {
  readonly hours: number;
  /** Milliseconds, on the clock that `buyCarriagePass` was given. */
  readonly endsAt: number;
}

export interface CircleVisit {
  readonly floor: number;
  readonly biome: string;
  readonly seed: number;
  readonly arcane: boolean;
  readonly reroll: number;
  /** The slots bought since the last reroll. */
  readonly sold: readonly number[];
}

export interface HubRun {
  readonly ochlReserve: number;
  readonly ruins: boolean;
  /** A copy of basic gear does not come home. */
  readonly backpack: readonly { readonly id: string; readonly qty: number; readonly copied: boolean }[];
  readonly circle: CircleVisit | null;
}

/** The game may keep fields of its own on the hub and on its stacks: transactions carry them along. */
export interface Hub {
  readonly metaGold: number;
  readonly vaultOchl: number;
  readonly walletOchl: number;
  readonly ochlWalletStep: number;
  readonly hubWarehouse: readonly HubStack[];
  readonly carriages: readonly HubCarriage[];
  readonly run: HubRun | null;
}

/** What `migrateOchlWalletsFromWarehouse` reads of a save, old or new. */
export interface OldHub {
  readonly ochlWalletStep?: number | undefined;
  readonly ochlWalletTier?: string | null | undefined;
  readonly hubWarehouse?: readonly { readonly id: string }[] | undefined;
}

/** Where the Ochl for a wallet step comes from. A step's `paySource` says which of the two it takes. */
export type OchlPaySource = "vault" | "wallet";

export type HubRefusal =
  | "bad-amount" | "bad-direction" | "too-large" | "on-a-run" | "not-on-a-run" | "not-on-sale"
  | "gold-short" | "vault-short" | "wallet-short" | "reserve-short"
  | "warehouse-full" | "no-such-row" | "stack-short"
  | "unregistered-item" | "wallet-item" | "unhatched-orb" | "not-bought" | "nothing-to-sell" | "not-confirmed"
  | "top-step" | "no-such-step" | "wrong-source" | "wallet-too-small"
  | "wallet-locked" | "wallet-full" | "wallet-empty" | "vault-empty" | "too-many-carriages"
  | "no-circle-in-ruins" | "no-such-circle" | "not-in-a-circle" | "sold-out";

/** The next hub or, with the reason, the very hub that was given. */
export type HubResult<State extends Hub = Hub> =
  | { readonly ok: true; readonly hub: State }
  | { readonly ok: false; readonly hub: State; readonly refusal: HubRefusal };

export interface BulkSale {
  /** Positions in the warehouse. */
  rows: number[];
  qty: number;
  gold: number;
}

/** None of these changes the hub that it is given. */
export interface HubFunctions<Item extends string = string> {
  /** A player who has nothing. */
  newHub(): Hub;
  walletCapacity(step: number): number;
  buyBasic<State extends Hub>(hub: State, id: string, qty?: number): HubResult<State>;
  /** What is left of the stack keeps its row. */
  sellStack<State extends Hub>(hub: State, row: number, qty: number): HubResult<State>;
  /** Materials and scrap up to a star and, `withGear`, gear up to that tier. */
  quoteBulkSale(hub: Hub, upTo: number, withGear: boolean): BulkSale;
  /** Refused until the player has confirmed twice. */
  bulkSale<State extends Hub>(hub: State, upTo: number, withGear: boolean, confirmations: number): HubResult<State>;
  upgradeWallet<State extends Hub>(hub: State, source: OchlPaySource): HubResult<State>;
  /** Moves as much of `amount` as is there and fits. Refused when that is nothing. */
  transferOchl<State extends Hub>(hub: State, amount: number, direction: "deposit" | "withdraw"): HubResult<State>;
  activeCarriages(hub: Hub, now: number): HubCarriage[];
  /** Paid from the wallet, or from the vault at step 0. `now` is in milliseconds, such as Date.now(). */
  buyCarriagePass<State extends Hub>(hub: State, hours: number, now: number): HubResult<State>;
  /** Takes Ochl from the vault into the reserve, and copies basic gear into the backpack. */
  setOut<State extends Hub>(hub: State, ochl: number, ruins?: boolean): HubResult<State>;
  /** What the player wins on the way. */
  collect<State extends Hub>(hub: State, ochl: number, loot?: readonly HubStack[]): HubResult<State>;
  /** Takes something out of the backpack for good. */
  useUp<State extends Hub>(hub: State, row: number, qty?: number): HubResult<State>;
  enterCircle<State extends Hub>(
    hub: State, floor: number, biome: string, seed: number, arcane?: boolean,
  ): HubResult<State>;
  /** The offers of the circle that the player stands in, sold ones included. */
  circleOffers(hub: Hub): Offer<Item>[];
  buyOffer<State extends Hub>(hub: State, slot: number): HubResult<State>;
  rerollOffers<State extends Hub>(hub: State, arcane?: boolean): HubResult<State>;
  /** What the backpack holds that the warehouse has no room for. */
  lostOnReturn(hub: Hub): HubStack[];
  /** Settles the reserve into the vault, and unpacks the backpack into the warehouse. */
  returnHome<State extends Hub>(hub: State): HubResult<State>;
  settleTrialOchlToVault(reserve: number, sealed?: number): number;
  /** The hub at the highest of its present and mapped steps, without wallet items or `ochlWalletTier`. */
  migrateOchlWalletsFromWarehouse<State extends OldHub>(
    hub: State,
  ): Omit<State, "ochlWalletTier" | "ochlWalletStep"> & { ochlWalletStep: number };
}
