namespace Shopsmith
{
    /// <summary>An amount of a currency or of an item. Exactly one of the two is set.</summary>
    public class Goods
    {
        public string Currency { get; }
        public string Item { get; }
        public Amount Amount { get; }

        internal Goods(string currency, string item, Amount amount)
        {
            Currency = currency;
            Item = item;
            Amount = amount;
        }

        internal static Goods OrNull(string currency, string item, Amount amount) =>
            currency == null && item == null ? null : new Goods(currency, item, amount);
    }
}
