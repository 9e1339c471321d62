namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    public sealed class Offer
    {
        public string Id { get; internal set; }
        public long Price { get; internal set; }
    }

    /// <summary>A deposit goes from the vault into the wallet.</summary>
    public enum TransferDirection { Deposit, Withdraw }

    public sealed class WalletTransfer
    {
        public long VaultOchl { get; internal set; }
        public long WalletOchl { get; internal set; }
        public long Moved { get; internal set; }
    }

    /// <summary>Where the Ochl for a wallet step comes from. A step's PaySource says which of the two it takes.</summary>
    public enum OchlPaySource { Vault, Wallet }

    public sealed partial class Shop
    {
        private const long MostRerolls = 1000000;
        private SummonCircle summonCircle;
        private Dictionary<string, string> goldIds;

        private SummonCircle Circle => Once(ref summonCircle, data => new SummonCircle(data));

        /// <summary>
        /// The summon circle's offers, as drawn. The same arguments always give the same offers. The seed is 0 to
        /// 2^32 - 1, and `reroll` is how often the player has rerolled this shop.
        /// </summary>
        public IReadOnlyList<Offer> GenerateShopOffers(long floor, string biome, long seed, long reroll = 0, bool arcane = false)
        {
            Check.Whole("floor", floor, 1, Data.Balance.FloorCount);
            var place = Data.Find.Biomes(biome);
            if (place == null)
            {
                var known = string.Join(", ", Data.Biomes.Select(row => row.Id));
                throw new ArgumentException("There is no biome " + Check.Show(biome) + ". Biomes: " + known + ".");
            }
            Check.Whole("seed", seed, 0, Generator.LargestWord);
            Check.Whole("reroll", reroll, 0, MostRerolls);
            var generator = new Generator(new[] { seed, floor, reroll, arcane ? 1 : 0 }, place.Id);
            return Circle.Draw(floor, place.Id, arcane, generator)
                .Select(item => new Offer
                {
                    Id = item.Id,
                    Price = item.CirclePrice ?? ItemPrice(item.Tier) + Data.Balance.PricePerFloor * floor,
                })
                .ToList();
        }

        /// <summary>The Ochl that the next reroll costs.</summary>
        public long RerollCost(long rerollsSoFar)
        {
            Check.Whole("rerollsSoFar", rerollsSoFar, 0, MostRerolls);
            return Data.Balance.RerollBaseCost + Data.Balance.RerollCostStep * rerollsSoFar;
        }

        /// <summary>The circle's price for a tier, before the floor is added.</summary>
        public long ItemPrice(long tier) => Circle.Tiers.Known("price for tier", tier).Price;

        /// <summary>The gold tab's price, or null if it does not sell the item.</summary>
        public long? AcademyBasicGoldPrice(string id)
        {
            if (id == null) throw new ArgumentNullException(nameof(id));
            var ids = Once(ref goldIds, data => data.AcademyGoldBasicPrices.Keys.IndexBy(key => Rows.Folded(key)));
            return ids.TryGetValue(Rows.Folded(id), out var stored) ? Data.AcademyGoldBasicPrices[stored] : (long?)null;
        }

        /// <summary>What the step after the current one costs, or null from Balance.WalletMaxStep on.</summary>
        public long? WalletUpgradeCost(long step)
        {
            Check.Whole("step", step);
            return step < Data.Balance.WalletMaxStep ? Data.Find.WalletLadder(step + 1)?.Cost : null;
        }

        /// <summary>Moves as much of `amount` as is there and fits.</summary>
        public WalletTransfer TransferHubWalletOchl(
            long vaultOchl, long walletOchl, long capacity, long amount, TransferDirection direction)
        {
            Check.Whole("vaultOchl", vaultOchl);
            Check.Whole("walletOchl", walletOchl);
            Check.Whole("capacity", capacity);
            Check.Whole("amount", amount);
            Check.Whole("direction", (long)direction, 0, 1);
            // A wallet may hold more than its capacity after a rebalance. It keeps that, and takes no more.
            var deposited = direction == TransferDirection.Deposit
                ? Math.Min(Math.Min(amount, vaultOchl), Math.Max(0, capacity - walletOchl))
                : -Math.Min(amount, walletOchl);
            return new WalletTransfer
            {
                VaultOchl = vaultOchl - deposited, WalletOchl = walletOchl + deposited, Moved = Math.Abs(deposited),
            };
        }
    }

    /// <summary>Offer algorithm 1. It reads choices as text, so that a team's new category needs no new build.</summary>
    internal sealed class SummonCircle
    {
        private static readonly string[] NeverOffered = { "material", "scrap", "oopart", "wallet", "cosmetic" };
        private readonly ShopData data;
        // The items that the circle may offer somewhere, and for each the words by which a biome can weigh it.
        private readonly List<ItemDef> candidates;
        private readonly List<HashSet<string>> words;
        private readonly Dictionary<string, CustomCategoryDef> categories;
        private readonly Dictionary<string, CustomRarityDef> rarities;

        public readonly Dictionary<long, TierDef> Tiers;

        public SummonCircle(ShopData data)
        {
            this.data = data;
            Tiers = data.Tiers.IndexBy(row => row.Tier);
            categories = data.CustomCategories.IndexBy(row => row.Name);
            rarities = data.CustomRarities.IndexBy(row => row.Name);
            candidates = data.ItemDefs.Where(item => item.ShopPool && !IsForbidden(item)).ToList();
            words = candidates.ConvertAll(item => new HashSet<string>(
                item.Tags.Concat(new[] { item.CategoryText, CategoryOf(item) }).Select(Rows.Folded)));
        }

        /// <summary>Takes items out of the pool, each in proportion to its weight.</summary>
        public IEnumerable<ItemDef> Draw(long floor, string biome, bool arcane, Generator generator)
        {
            var left = Pool(floor, biome, arcane);
            for (long drawn = 0; drawn < data.Balance.ShopSlots && left.Count > 0; drawn++)
            {
                double total = 0, running = 0;
                foreach (var entry in left) total += entry.Value;
                var target = generator.NextFraction() * total;
                // The last one is also taken when rounding leaves the target at the very end.
                var at = 0;
                while (at < left.Count - 1 && (running += left[at].Value) <= target) at++;
                yield return left[at].Key;
                left.RemoveAt(at);
            }
        }

        private List<KeyValuePair<ItemDef, double>> Pool(long floor, string biome, bool arcane)
        {
            var start = data.FloorWeights.Select(row => row.FromFloor <= floor ? row.FromFloor : 0).DefaultIfEmpty().Max();
            var band = data.FloorWeights.Where(row => row.FromFloor == start).IndexBy(row => row.Tier);
            var percents = data.BiomeWeights.Where(row => row.Biome == biome).ToList();
            var tags = percents.ConvertAll(row => Rows.Folded(row.Tag));
            var pool = new List<KeyValuePair<ItemDef, double>>();
            for (var at = 0; at < candidates.Count; at++)
            {
                var item = candidates[at];
                if (!band.TryGetValue(item.Tier, out var floorRow) || floor < item.MinFloor || floor > item.MaxFloor) continue;
                // This order of operations is part of the algorithm: another would round differently.
                var weight = (double)item.Weight * floorRow.Weight;
                for (var row = 0; row < percents.Count; row++)
                    if (words[at].Contains(tags[row])) weight = weight * percents[row].Percent / 100;
                if (arcane) weight = weight * (Tiers.OrNull(item.Tier)?.ArcanePercent ?? 100) / 100;
                if (weight > 0) pool.Add(new KeyValuePair<ItemDef, double>(item, weight));
            }
            return pool;
        }

        private string CategoryOf(ItemDef item) => categories.OrNull(item.CategoryText)?.CountsAsText ?? item.CategoryText;

        private bool IsForbidden(ItemDef item)
        {
            string id = Rows.Folded(item.Id), category = CategoryOf(item);
            if (NeverOffered.Contains(category)) return true;
            if (id.StartsWith("mat.", StringComparison.Ordinal) || id.StartsWith("item.wallet.", StringComparison.Ordinal)) return true;
            if (category == "consumable") return item.StatBuff;
            if (category != "chimera_orb") return false;
            var rarity = rarities.OrNull(item.RarityText)?.CountsAsText ?? item.RarityText;
            return !(item.ShopBasic && item.Tier == 1 && (rarity == "common" || rarity == "uncommon"));
        }
    }
}
