namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>So many tries of RollLoot, for which the table's own price is not taken.</summary>
    public sealed class OfferRolls
    {
        public string Table { get; internal set; }
        public Amount Times { get; internal set; }
    }

    /// <summary>Each currency, item and loot table comes once in a list.</summary>
    public sealed class OfferTerms
    {
        public IReadOnlyList<Goods> Pay { get; internal set; }
        public IReadOnlyList<Goods> Receive { get; internal set; }
        public IReadOnlyList<OfferRolls> Rolls { get; internal set; }
        /// <summary>If it is set, a store takes money for the offer, so it is not free even with nothing to Pay.</summary>
        public string ProductId { get; internal set; }
    }

    /// <summary>Full means that a currency which refuses what does not fit has no room.</summary>
    public enum OfferRefusal { Limit, Money, Price, Full }

    /// <summary>Either Refusal and Lacking are null, or the other four are.</summary>
    public sealed class OfferPurchase
    {
        public bool Ok => Refusal == null;
        public OfferRefusal? Refusal { get; internal set; }
        /// <summary>For the refusal Price, how much more of each it would take.</summary>
        public IReadOnlyList<Goods> Lacking { get; internal set; }
        public IReadOnlyList<Goods> Pay { get; internal set; }
        public IReadOnlyList<Goods> Receive { get; internal set; }
        public IReadOnlyList<OfferRolls> Rolls { get; internal set; }
        /// <summary>Purchases since the limit was last reset, with this one.</summary>
        public long? Bought { get; internal set; }
    }

    public sealed partial class Shop
    {
        private ILookup<string, OfferLineDef> offerLines;
        private ILookup<string, MerchantProductPriceDef> productPrices;
        private Dictionary<string, MerchantProductDef> productsByOffer, productsById;
        private Dictionary<string, CurrencyDef> refusingCurrencies;

        /// <summary>All that one purchase takes and gives.</summary>
        public OfferTerms OfferTerms(string offer)
        {
            var row = KnownOffer(offer);
            var lines = LinesOf(offer).ToLookup(line => line.SideText, line => new Goods(line.Currency, line.Item, line.Amount));
            var rolls = LinesOf(offer).Where(line => line.LootTable != null).GroupBy(line => line.LootTable, line => line.Amount);
            return new OfferTerms
            {
                Pay = Holdings.Summed(new Goods(row.PriceCurrency, row.PriceItem, row.Price), lines["pay"]),
                Receive = Holdings.Summed(new Goods(row.Currency, row.Item, row.Amount), lines["get"]),
                Rolls = rolls.Select(same => new OfferRolls { Table = same.Key, Times = same.Aggregate((sum, each) => sum + each) }).ToList(),
                ProductId = ProductOf(offer)?.ProductId,
            };
        }

        /// <summary>
        /// What changes hands, or why nothing does. It is every line of all of `count`, or none. `bought` is the player's
        /// purchases since the game last reset the limit. `paidProduct` is the product of a receipt that the game has
        /// checked: an offer for money is refused without it.
        /// </summary>
        public OfferPurchase PurchaseOffer(string offer, Holdings held, long bought = 0, long count = 1, string paidProduct = null)
        {
            var once = OfferTerms(offer);
            Check.Whole("count", count, 1);
            Func<Goods, Goods> inAll = each => new Goods(each.Currency, each.Item, each.Amount * count);
            List<Goods> pay = once.Pay.Select(inAll).ToList(), receive = once.Receive.Select(inAll).ToList();
            var lacking = Holdings.Lacking(pay, held);
            if (count > (PurchasesLeft(offer, bought) ?? count)) return Refusing(OfferRefusal.Limit);
            if (paidProduct != once.ProductId) return Refusing(OfferRefusal.Money);
            if (lacking.Count > 0) return new OfferPurchase { Refusal = OfferRefusal.Price, Lacking = lacking };
            if (receive.Any(gain => IsRefused(gain, pay, held))) return Refusing(OfferRefusal.Full);
            var rolls = once.Rolls.Select(each => new OfferRolls { Table = each.Table, Times = each.Times * count }).ToList();
            return new OfferPurchase { Pay = pay, Receive = receive, Rolls = rolls, Bought = bought + count };
        }

        /// <summary>The offer that a receipt is for, or null if no offer has that product.</summary>
        public string OfferOfProduct(string productId) =>
            Once(ref productsById, data => data.MerchantProducts.IndexBy(row => row.ProductId)).OrNull(productId)?.Offer;

        /// <summary>The price in a country's currency, such as "KRW", or null if the offer has none in it.</summary>
        public double? MoneyPrice(string offer, string money) =>
            Once(ref productPrices, data => data.MerchantProductPrices.ToLookup(row => row.Offer))[KnownOffer(offer).Id]
                .FirstOrDefault(row => row.MoneyText == money)?.Price;

        private IEnumerable<OfferLineDef> LinesOf(string offer) =>
            Once(ref offerLines, data => data.OfferLines.ToLookup(line => line.Offer))[offer];

        private MerchantProductDef ProductOf(string offer) =>
            Once(ref productsByOffer, data => data.MerchantProducts.IndexBy(row => row.Offer)).OrNull(offer);

        private static OfferPurchase Refusing(OfferRefusal why) => new OfferPurchase { Refusal = why, Lacking = new Goods[0] };

        // The player would have paid, and then not be given this part.
        private bool IsRefused(Goods gain, IEnumerable<Goods> pay, Holdings held)
        {
            var refusing = Once(ref refusingCurrencies, data => data.Currencies.Where(row => row.OverflowText == "refuse").IndexBy(row => row.Id));
            var maximum = refusing.OrNull(gain.Currency)?.Maximum;
            if (maximum == null) return false;
            var left = held.Of(gain) - (pay.FirstOrDefault(each => each.Currency == gain.Currency)?.Amount ?? 0);
            return left + gain.Amount > maximum.Value;
        }
    }
}
