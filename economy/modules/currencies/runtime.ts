import { indexBy, knownRow, show } from "../../export/typescript/common.js";
export { requireFiniteAmount, createCurrencyFunctions };
// --- shop-runtime.ts gets what follows ---
// Balances, and what happens above a currency's maximum.

export interface CurrencyData<_Item extends string = string> {
  readonly CURRENCIES: readonly { readonly id: string; readonly maximum: number | null; readonly overflow: string }[];
}

/** The new balance, and where the amount went: the other four add up to it. */
export interface CurrencyGain {
  balance: number;
  added: number;
  discarded: number;
  refused: number;
  mailed: number;
}

export interface CurrencyFunctions<_Item extends string = string> {
  /** The most that a player can hold, or null for no limit. */
  currencyMaximum(currency: string): number | null;
  /** Adds what fits. The rest is discarded or mailed; a currency that refuses takes all or nothing. */
  addCurrency(currency: string, balance: number, amount: number): CurrencyGain;
  /** Pays all or nothing. */
  spendCurrency(currency: string, balance: number, amount: number): { paid: boolean; balance: number };
  /** Moves as much as fits from the mailbox to the balance. */
  claimMailbox(currency: string, balance: number, mailbox: number): { balance: number; mailbox: number };
}

function requireFiniteAmount(name: string, value: number): void {
  if (!Number.isFinite(value) || value < 0) {
    throw new RangeError(`${name} must be a finite number of 0 or more, not ${show(value)}.`);
  }
}

function createCurrencyFunctions<Item extends string>(data: CurrencyData<Item>): CurrencyFunctions<Item> {
  const currencies = indexBy(data.CURRENCIES, (row) => row.id);

  function checked(id: string, balance: number, name: string, amount: number) {
    requireFiniteAmount("balance", balance);
    requireFiniteAmount(name, amount);
    return knownRow(currencies, "currency", id);
  }

  /** The new balance, and how much fitted. A balance above a lowered maximum is kept. */
  function fill(maximum: number | null, balance: number, amount: number): [number, number] {
    if (maximum === null || balance + amount <= maximum) return [balance + amount, amount];
    return [Math.max(balance, maximum), Math.min(amount, Math.max(0, maximum - balance))];
  }

  return {
    currencyMaximum: (id) => knownRow(currencies, "currency", id).maximum,
    addCurrency(id, balance, amount) {
      const { maximum, overflow } = checked(id, balance, "amount", amount);
      const [filled, added] = fill(maximum, balance, amount);
      const gain = { balance: filled, added, discarded: 0, refused: 0, mailed: 0 };
      const excess = amount - added;
      if (excess === 0) return gain;
      if (overflow === "refuse") return { ...gain, balance, added: 0, refused: amount };
      return overflow === "mailbox" ? { ...gain, mailed: excess } : { ...gain, discarded: excess };
    },
    spendCurrency(id, balance, amount) {
      checked(id, balance, "amount", amount);
      return amount <= balance ? { paid: true, balance: balance - amount } : { paid: false, balance };
    },
    claimMailbox(id, balance, mailbox) {
      const [filled, added] = fill(checked(id, balance, "mailbox", mailbox).maximum, balance, mailbox);
      return { balance: filled, mailbox: mailbox - added };
    },
  };
}
