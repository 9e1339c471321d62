namespace Shopsmith
{
    using System.Collections.Generic;

    /// <summary>The new balance, and where the amount went: the other four add up to it.</summary>
    public sealed class CurrencyGain
    {
        public Amount Balance { get; internal set; }
        public Amount Added { get; internal set; }
        public Amount Discarded { get; internal set; }
        public Amount Refused { get; internal set; }
        public Amount Mailed { get; internal set; }
    }

    public sealed class CurrencyPayment
    {
        public bool Paid { get; internal set; }
        public Amount Balance { get; internal set; }
    }

    public sealed class MailboxClaim
    {
        public Amount Balance { get; internal set; }
        public Amount Mailbox { get; internal set; }
    }

    public sealed partial class Shop
    {
        private Dictionary<string, CurrencyDef> currencies;

        /// <summary>The most that a player can hold, or null for no limit.</summary>
        public Amount? CurrencyMaximum(string currency) => KnownCurrency(currency).Maximum;

        /// <summary>Adds what fits. The rest is discarded or mailed; a currency that refuses takes all or nothing.</summary>
        public CurrencyGain AddCurrency(string currency, Amount balance, Amount amount)
        {
            var row = CheckedCurrency(currency, balance, "amount", amount);
            var gain = Filled(row.Maximum, balance, amount);
            var excess = Amount.Plus(amount, -gain.Added);
            if (excess == 0) return gain;
            if (row.Overflow == CurrencyOverflow.Refuse) return new CurrencyGain { Balance = balance, Refused = amount };
            if (row.Overflow == CurrencyOverflow.Mailbox) gain.Mailed = excess;
            else gain.Discarded = excess;
            return gain;
        }

        /// <summary>Pays all or nothing.</summary>
        public CurrencyPayment SpendCurrency(string currency, Amount balance, Amount amount)
        {
            CheckedCurrency(currency, balance, "amount", amount);
            var paid = amount <= balance;
            return new CurrencyPayment { Paid = paid, Balance = paid ? Amount.Plus(balance, -amount) : balance };
        }

        /// <summary>Moves as much as fits from the mailbox to the balance.</summary>
        public MailboxClaim ClaimMailbox(string currency, Amount balance, Amount mailbox)
        {
            var gain = Filled(CheckedCurrency(currency, balance, "mailbox", mailbox).Maximum, balance, mailbox);
            return new MailboxClaim { Balance = gain.Balance, Mailbox = Amount.Plus(mailbox, -gain.Added) };
        }

        private CurrencyDef KnownCurrency(string id) =>
            Once(ref currencies, data => data.Currencies.IndexBy(row => row.Id)).Known("currency", id);

        private CurrencyDef CheckedCurrency(string id, Amount balance, string name, Amount amount)
        {
            Check.FiniteAmount("balance", balance);
            Check.FiniteAmount(name, amount);
            return KnownCurrency(id);
        }

        /// <summary>A balance above a lowered maximum is kept.</summary>
        private static CurrencyGain Filled(Amount? maximum, Amount balance, Amount amount)
        {
            var sum = Amount.Plus(balance, amount);
            if (maximum == null || sum <= maximum) return new CurrencyGain { Balance = sum, Added = amount };
            if (balance >= maximum) return new CurrencyGain { Balance = balance };
            var room = Amount.Plus(maximum.Value, -balance);
            return new CurrencyGain { Balance = maximum.Value, Added = amount < room ? amount : room };
        }
    }
}
