namespace Shopsmith
{
    using System;
    using System.Collections.Generic;

    /// <summary>The new balance, and where the amount went: the other four add up to it.</summary>
    public sealed class CurrencyGain
    {
        public double Balance { get; internal set; }
        public double Added { get; internal set; }
        public double Discarded { get; internal set; }
        public double Refused { get; internal set; }
        public double Mailed { get; internal set; }
    }

    public sealed class CurrencyPayment
    {
        public bool Paid { get; internal set; }
        public double Balance { get; internal set; }
    }

    public sealed class MailboxClaim
    {
        public double Balance { get; internal set; }
        public double Mailbox { get; internal set; }
    }

    public sealed partial class Shop
    {
        private Dictionary<string, CurrencyDef> currencies;

        /// <summary>The most that a player can hold, or null for no limit.</summary>
        public double? CurrencyMaximum(string currency) => KnownCurrency(currency).Maximum;

        /// <summary>Adds what fits. The rest is discarded or mailed; a currency that refuses takes all or nothing.</summary>
        public CurrencyGain AddCurrency(string currency, double balance, double amount)
        {
            var row = CheckedCurrency(currency, balance, "amount", amount);
            var gain = Filled(row.Maximum, balance, amount);
            var excess = amount - gain.Added;
            if (excess == 0) return gain;
            if (row.Overflow == CurrencyOverflow.Refuse) return new CurrencyGain { Balance = balance, Refused = amount };
            if (row.Overflow == CurrencyOverflow.Mailbox) gain.Mailed = excess;
            else gain.Discarded = excess;
            return gain;
        }

        /// <summary>Pays all or nothing.</summary>
        public CurrencyPayment SpendCurrency(string currency, double balance, double amount)
        {
            CheckedCurrency(currency, balance, "amount", amount);
            var paid = amount <= balance;
            return new CurrencyPayment { Paid = paid, Balance = paid ? balance - amount : balance };
        }

        /// <summary>Moves as much as fits from the mailbox to the balance.</summary>
        public MailboxClaim ClaimMailbox(string currency, double balance, double mailbox)
        {
            var gain = Filled(CheckedCurrency(currency, balance, "mailbox", mailbox).Maximum, balance, mailbox);
            return new MailboxClaim { Balance = gain.Balance, Mailbox = mailbox - gain.Added };
        }

        private CurrencyDef KnownCurrency(string id) =>
            Once(ref currencies, data => data.Currencies.IndexBy(row => row.Id)).Known("currency", id);

        private CurrencyDef CheckedCurrency(string id, double balance, string name, double amount)
        {
            Check.FiniteAmount("balance", balance);
            Check.FiniteAmount(name, amount);
            return KnownCurrency(id);
        }

        /// <summary>A balance above a lowered maximum is kept.</summary>
        private static CurrencyGain Filled(double? maximum, double balance, double amount)
        {
            if (maximum == null || balance + amount <= maximum)
                return new CurrencyGain { Balance = balance + amount, Added = amount };
            var room = Math.Max(0, maximum.Value - balance);
            return new CurrencyGain { Balance = Math.Max(balance, maximum.Value), Added = Math.Min(amount, room) };
        }
    }
}
