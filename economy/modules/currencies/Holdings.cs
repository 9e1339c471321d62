namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>What a player has, by id. What is left out counts as none.</summary>
    public sealed class Holdings
    {
        public IDictionary<string, Amount> Currencies { get; set; } = new Dictionary<string, Amount>();
        public IDictionary<string, Amount> Items { get; set; } = new Dictionary<string, Amount>();

        internal Amount Of(Goods goods)
        {
            var among = goods.Currency == null ? Items : Currencies;
            var id = goods.Currency ?? goods.Item;
            if (among == null || !among.TryGetValue(id, out var amount)) return 0;
            Check.FiniteAmount("held " + Check.Show(id), amount);
            return amount;
        }

        /// <summary>How much more of each it would take to pay the price.</summary>
        internal static List<Goods> Lacking(IEnumerable<Goods> price, Holdings held)
        {
            if (held == null) throw new ArgumentNullException(nameof(held));
            return price.Where(each => each.Amount > held.Of(each))
                .Select(each => new Goods(each.Currency, each.Item, Amount.Plus(each.Amount, -held.Of(each)))).ToList();
        }

        /// <summary>Each currency or item once, in the order in which they first come, and none with an amount of 0.</summary>
        internal static List<Goods> Summed(Goods own, IEnumerable<Goods> lines) =>
            new[] { own }.Concat(lines)
                .Where(line => line.Amount != 0 && (line.Currency ?? line.Item) != null)
                .GroupBy(line => line.Currency == null ? "i" + line.Item : "c" + line.Currency)
                .Select(same => same.Aggregate((sum, line) => new Goods(sum.Currency, sum.Item, Amount.Plus(sum.Amount, line.Amount))))
                .ToList();
    }
}
