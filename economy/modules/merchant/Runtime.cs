namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>An offer's Price is not all that it costs if one of the two lists has its id. OfferTerms then gives the rest.</summary>
    public sealed class MerchantShelf
    {
        public string Category { get; internal set; }
        public IReadOnlyList<MerchantOfferDef> Offers { get; internal set; }
        /// <summary>The offers that a store sells for real money. Null where there are none, as is WithLines.</summary>
        public IReadOnlyList<string> ForMoney { get; internal set; }
        /// <summary>The offers that give or take more than their own row says.</summary>
        public IReadOnlyList<string> WithLines { get; internal set; }
    }

    public enum PurchaseRefusal { Limit, Price }

    /// <summary>Either Refusal is null, or the other three are.</summary>
    public sealed class Purchase
    {
        public bool Ok => Refusal == null;
        public PurchaseRefusal? Refusal { get; internal set; }
        public Goods Pay { get; internal set; }
        public Goods Receive { get; internal set; }
        /// <summary>Purchases since the limit was last reset, with this one.</summary>
        public long? Bought { get; internal set; }
    }

    public sealed partial class Shop
    {
        private Dictionary<string, MerchantOfferDef> merchantOffers;

        /// <summary>The categories with their offers, both in shelf order.</summary>
        public IReadOnlyList<MerchantShelf> MerchantShelves()
        {
            var shelves = Data.MerchantOffers.OrderBy(offer => offer.Position).ToLookup(offer => offer.Category);
            return Data.MerchantCategories.OrderBy(category => category.Position)
                .Select(category => new MerchantShelf
                {
                    Category = category.Id,
                    Offers = shelves[category.Id].ToList(),
                    ForMoney = IdsAmong(shelves[category.Id], id => ProductOf(id) != null),
                    WithLines = IdsAmong(shelves[category.Id], id => LinesOf(id).Any()),
                })
                .ToList();
        }

        /// <summary>The purchases that the limit still allows, or null if there is no limit.</summary>
        public long? PurchasesLeft(string offer, long bought)
        {
            var limit = KnownOffer(offer).Limit;
            Check.Whole("bought", bought);
            return limit == null ? (long?)null : Math.Max(limit.Value - bought, 0);
        }

        /// <summary>
        /// What changes hands, or why nothing does. It is all of `count` or none. `held` is how much the player has of
        /// what the offer costs, and `bought` their purchases since the game last reset the limit.
        /// Not for an offer with lines or for money.
        /// </summary>
        public Purchase BuyFromMerchant(string offer, Amount held, long bought = 0, long count = 1)
        {
            var row = KnownOffer(offer);
            if (LinesOf(offer).Any() || ProductOf(offer) != null)
                throw new ArgumentException("The offer " + Check.Show(offer) + " has lines or costs money. Use purchaseOffer.");
            Check.Whole("count", count, 1);
            Check.FiniteAmount("held", held);
            if (count > (PurchasesLeft(offer, bought) ?? count)) return new Purchase { Refusal = PurchaseRefusal.Limit };
            var pay = new Goods(row.PriceCurrency, row.PriceItem, row.Price * count);
            if (pay.Amount > held) return new Purchase { Refusal = PurchaseRefusal.Price };
            var receive = new Goods(row.Currency, row.Item, row.Amount * count);
            return new Purchase { Pay = pay, Receive = receive, Bought = bought + count };
        }

        private static List<string> IdsAmong(IEnumerable<MerchantOfferDef> offers, Func<string, bool> test)
        {
            var ids = offers.Select(offer => offer.Id).Where(test).ToList();
            return ids.Count > 0 ? ids : null;
        }

        private MerchantOfferDef KnownOffer(string id) =>
            Once(ref merchantOffers, data => data.MerchantOffers.IndexBy(row => row.Id)).Known("merchant offer", id);
    }
}
