namespace Shopsmith
{
    /// <summary>An amount of a currency or of an item. Exactly one of the two is set.</summary>
    public class Goods
    {
        public string Currency { get; }
        public string Item { get; }
        public double Amount { get; }

        internal Goods(string currency, string item, double amount)
        {
            Currency = currency;
            Item = item;
            Amount = amount;
        }

        internal static Goods OrNull(string currency, string item, double amount) =>
            currency == null && item == null ? null : new Goods(currency, item, amount);
    }
}
