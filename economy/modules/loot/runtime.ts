import { type Amount, addAmounts, addKeepingDigits, subtractAmounts } from "../../export/typescript/amounts.js";
import { indexBy, knownRow, requireWhole, show } from "../../export/typescript/common.js";
import { type Goods, goodsOf, rowsBy } from "../currencies/goods.js";
import { generator, LARGEST_WORD, wordsOf } from "../../maths/rng.js";
export { createLootFunctions };
// --- shop-runtime.ts gets what follows ---

export interface LootLine<Item extends string = string> extends Goods<Item> {
  readonly lootTable: string;
  readonly nested: string | null;
  readonly weight: number;
  readonly maxAmount: Amount | null;
  readonly always: boolean;
  readonly jackpot: boolean;
}

export interface LootData<Item extends string = string> {
  readonly LOOT_TABLES: readonly { readonly id: string; readonly pity: number | null }[];
  readonly LOOT_ENTRIES: readonly LootLine<Item>[];
  readonly LOOT_COUPONS: readonly { readonly lootTable: string; readonly coupon: Item; readonly guarantees: string }[];
}

export interface LootRequest {
  readonly table: string;
  readonly seed: number;
  /** Tells apart the tries made with one seed. */
  readonly attempt?: number;
  /** What the player's last try on this table returned. */
  readonly misses?: number;
  /** The coupon that pays for this try. */
  readonly coupon?: string | null;
}

export interface LootRoll<Item extends string = string> {
  readonly drops: Goods<Item>[];
  /** Tries since the last jackpot. Save it for the next try. */
  readonly misses: number;
  readonly byPity: boolean;
}

export interface LootChance<Item extends string = string> {
  readonly currency: string | null;
  readonly item: Item | null;
  /** Of at least one in a try, from 0 to 1. */
  readonly chance: number;
  readonly meanAmount: number;
}

export interface LootFunctions<Item extends string = string> {
  /** One try. The same request always gives the same drops. Taking the price or the coupon is up to the game. */
  rollLoot(request: LootRequest): LootRoll<Item>;
  /** The exact odds of the try that `rollLoot` would make, for showing to the player. */
  lootOdds(request: Omit<LootRequest, "seed" | "attempt">): LootChance<Item>[];
}

function createLootFunctions<Item extends string>(data: LootData<Item>): LootFunctions<Item> {
  type Line = LootLine<Item>;
  type Chances = Map<string, LootChance<Item>>;
  const tables = indexBy(data.LOOT_TABLES, (table) => table.id);
  const coupons = rowsBy(data.LOOT_COUPONS, (coupon) => coupon.lootTable);
  const byTable = (wanted: (line: Line) => boolean) => {
    const lines = rowsBy(data.LOOT_ENTRIES.filter(wanted), (line) => line.lootTable);
    return (table: string) => lines.get(table) ?? [];
  };
  const fixed = byTable((line) => line.always);
  const drawn = byTable((line) => !line.always && line.weight > 0);
  const jackpots = byTable((line) => !line.always && line.weight > 0 && line.jackpot);
  const weightOf = (lines: Line[]) => lines.reduce((sum, line) => sum + line.weight, 0);
  const keyOf = (line: Line) => (line.currency !== null ? `c${line.currency}` : line.item !== null ? `i${line.item}` : "");

  /** Which table the try rolls, among which entries, and whether it counts towards pity. */
  function plan({ table, misses = 0, coupon = null }: Omit<LootRequest, "seed">) {
    const { pity } = knownRow(tables, "loot table", table);
    requireWhole("misses", misses);
    if (coupon === null) {
      const counts = pity !== null && jackpots(table).length > 0;
      const byPity = counts && misses + 1 >= pity;
      return { rolled: table, among: byPity ? jackpots(table) : drawn(table), counts, byPity };
    }
    const taken = coupons.get(table)?.find((row) => row.coupon === coupon);
    if (!taken) throw new RangeError(`The loot table ${show(table)} takes no coupon ${show(coupon)}.`);
    return { rolled: taken.guarantees, among: drawn(taken.guarantees), counts: false, byPity: false };
  }

  function rollLoot(request: LootRequest): LootRoll<Item> {
    const { rolled, among, counts, byPity } = plan(request);
    const { table, seed, attempt = 0, misses = 0, coupon = null } = request;
    requireWhole("seed", seed, 0, LARGEST_WORD);
    requireWhole("attempt", attempt, 0, LARGEST_WORD);
    const nextFraction = generator([seed, attempt].concat(wordsOf(table)));
    const drops = new Map<string, Goods<Item>>();

    function give(line: Line): void {
      if (line.nested !== null) {
        for (let rolls = 0; rolls < Number(line.amount); rolls++) spin(line.nested, drawn(line.nested));
      } else if (keyOf(line)) {
        const spread = line.maxAmount === null ? null : addAmounts(subtractAmounts(line.maxAmount, line.amount), 1);
        const amount = addKeepingDigits(line.amount, spread === null ? 0 : Math.floor(nextFraction() * Number(spread)));
        drops.set(keyOf(line), goodsOf(line, addKeepingDigits(amount, drops.get(keyOf(line))?.amount ?? 0)));
      }
    }

    function spin(name: string, lines: Line[]): boolean {
      fixed(name).forEach(give);
      let rest = lines.length ? nextFraction() * weightOf(lines) : 0;
      // Rounding may leave a little of decimal weights over, which goes to the last entry.
      const line = lines.find((each) => (rest -= each.weight) < 0) ?? lines[lines.length - 1];
      if (line) give(line);
      return line?.jackpot ?? false;
    }

    const hit = spin(rolled, among);
    const missesNow = coupon !== null ? misses : counts && !hit ? misses + 1 : 0;
    return { drops: Array.from(drops.values()), misses: missesNow, byPity };
  }

  const nestedChances = new Map<string, Chances>();

  function chancesOfLine(line: Line): Chances {
    const chances: Chances = new Map();
    if (line.nested !== null) {
      const inner = nestedChances.get(line.nested) ?? chancesOf(line.nested, drawn(line.nested));
      nestedChances.set(line.nested, inner);
      const rolls = Number(line.amount);
      inner.forEach((each, key) => {
        chances.set(key, { ...each, chance: anyOfTries(each.chance, rolls), meanAmount: each.meanAmount * rolls });
      });
    } else if (keyOf(line)) {
      const meanAmount = Number(line.amount) / 2 + Number(line.maxAmount ?? line.amount) / 2;
      chances.set(keyOf(line), { currency: line.currency, item: line.item, chance: 1, meanAmount });
    }
    return chances;
  }

  function chancesOf(table: string, among: Line[]): Chances {
    const chances: Chances = new Map();
    const soFar = (key: string) => chances.get(key) ?? { chance: 0, meanAmount: 0 };
    among.forEach((line) =>
      chancesOfLine(line).forEach((each, key) => {
        const chance = soFar(key).chance + line.weight * each.chance;
        chances.set(key, { ...each, chance, meanAmount: soFar(key).meanAmount + line.weight * each.meanAmount });
      }),
    );
    const total = weightOf(among);
    chances.forEach((each, key) => {
      chances.set(key, { ...each, chance: each.chance / total, meanAmount: each.meanAmount / total });
    });
    fixed(table).forEach((line) =>
      chancesOfLine(line).forEach((each, key) => {
        const chance = eitherChance(soFar(key).chance, each.chance);
        chances.set(key, { ...each, chance, meanAmount: soFar(key).meanAmount + each.meanAmount });
      }),
    );
    return chances;
  }

  return {
    rollLoot,
    lootOdds(request) {
      const { rolled, among } = plan(request);
      return Array.from(chancesOf(rolled, among).values());
    },
  };
}

function eitherChance(first: number, second: number): number {
  return first + (1 - first) * second;
}

function anyOfTries(chance: number, tries: number): number {
  let result = 0;
  for (; tries > 0; tries = Math.floor(tries / 2)) {
    if (tries % 2) result = eitherChance(result, chance);
    chance = eitherChance(chance, chance);
  }
  return result;
}
