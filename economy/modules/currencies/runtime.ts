import { type Amount, addAmounts, compareAmounts, numberIfSmall, requireAmount, subtractAmounts } from "../../export/typescript/amounts.js";
import { indexBy, knownRow } from "../../export/typescript/common.js";
export { createCurrencyFunctions };
// --- shop-runtime.ts gets what follows ---
// Balances, and what happens above a currency's maximum.

export interface CurrencyData<_Item extends string = string> {
  readonly CURRENCIES: readonly { readonly id: string; readonly maximum: Amount | null; readonly overflow: string }[];
}

/** The new balance, and where the amount went: the other four add up to it. */
export interface CurrencyGain {
  balance: Amount;
  added: Amount;
  discarded: Amount;
  refused: Amount;
  mailed: Amount;
}

export interface CurrencyFunctions<_Item extends string = string> {
  /** The most that a player can hold, or null for no limit. */
  currencyMaximum(currency: string): Amount | null;
  /** Adds what fits. The rest is discarded or mailed; a currency that refuses takes all or nothing. */
  addCurrency(currency: string, balance: Amount, amount: Amount): CurrencyGain;
  /** Pays all or nothing. */
  spendCurrency(currency: string, balance: Amount, amount: Amount): { paid: boolean; balance: Amount };
  /** Moves as much as fits from the mailbox to the balance. */
  claimMailbox(currency: string, balance: Amount, mailbox: Amount): { balance: Amount; mailbox: Amount };
}

function createCurrencyFunctions<Item extends string>(data: CurrencyData<Item>): CurrencyFunctions<Item> {
  const currencies = indexBy(data.CURRENCIES, (row) => row.id);

  function checked(id: string, balance: Amount, name: string, amount: Amount) {
    requireAmount("balance", balance);
    requireAmount(name, amount);
    return knownRow(currencies, "currency", id);
  }

  /** The new balance, and how much fitted. A balance above a lowered maximum is kept. */
  function fill(maximum: Amount | null, balance: Amount, amount: Amount): [Amount, Amount] {
    const sum = addAmounts(balance, amount);
    if (maximum === null || compareAmounts(sum, maximum) <= 0) return [sum, amount];
    if (compareAmounts(balance, maximum) >= 0) return [balance, 0];
    const room = numberIfSmall(subtractAmounts(numberIfSmall(maximum), balance));
    return [numberIfSmall(maximum), compareAmounts(amount, room) < 0 ? amount : room];
  }

  return {
    currencyMaximum: (id) => knownRow(currencies, "currency", id).maximum,
    addCurrency(id, balance, amount) {
      const { maximum, overflow } = checked(id, balance, "amount", amount);
      const [filled, added] = fill(maximum, balance, amount);
      const gain = { balance: filled, added, discarded: 0, refused: 0, mailed: 0 };
      const excess = subtractAmounts(amount, added);
      if (Number(excess) === 0) return gain;
      if (overflow === "refuse") return { ...gain, balance, added: 0, refused: amount };
      return overflow === "mailbox" ? { ...gain, mailed: excess } : { ...gain, discarded: excess };
    },
    spendCurrency(id, balance, amount) {
      checked(id, balance, "amount", amount);
      if (compareAmounts(amount, balance) > 0) return { paid: false, balance };
      return { paid: true, balance: subtractAmounts(balance, amount) };
    },
    claimMailbox(id, balance, mailbox) {
      const [filled, added] = fill(checked(id, balance, "mailbox", mailbox).maximum, balance, mailbox);
      return { balance: filled, mailbox: subtractAmounts(mailbox, added) };
    },
  };
}
