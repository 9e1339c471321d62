namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    public sealed class LootRoll
    {
        public IReadOnlyList<Goods> Drops { get; internal set; }
        /// <summary>Tries since the last jackpot. Save it for the next try.</summary>
        public long Misses { get; internal set; }
        public bool ByPity { get; internal set; }
    }

    public sealed class LootChance
    {
        public string Currency { get; internal set; }
        public string Item { get; internal set; }
        /// <summary>Of at least one in a try, from 0 to 1.</summary>
        public double Chance { get; internal set; }
        public double MeanAmount { get; internal set; }
    }

    public sealed partial class Shop
    {
        private LootWheels lootWheels;

        /// <summary>
        /// One try. The same arguments always give the same drops. `attempt` tells apart the tries made with one seed, and
        /// `misses` is what the player's last try on this table returned. Taking the price or the coupon is up to the game.
        /// </summary>
        public LootRoll RollLoot(string table, long seed, long attempt = 0, long misses = 0, string coupon = null)
        {
            var wheels = Once(ref lootWheels, data => new LootWheels(data));
            var plan = wheels.Plan(table, misses, coupon);
            Check.Whole("seed", seed, 0, Generator.LargestWord);
            Check.Whole("attempt", attempt, 0, Generator.LargestWord);
            var drops = new List<Goods>();
            var hit = wheels.Spin(plan.Rolled, plan.Among, new Generator(new[] { seed, attempt }, table), drops);
            var missesNow = coupon != null ? misses : plan.Counts && !hit ? misses + 1 : 0;
            return new LootRoll { Drops = drops, Misses = missesNow, ByPity = plan.ByPity };
        }

        /// <summary>The exact odds of the try that RollLoot would make, for showing to the player.</summary>
        public IReadOnlyList<LootChance> LootOdds(string table, long misses = 0, string coupon = null)
        {
            var wheels = Once(ref lootWheels, data => new LootWheels(data));
            var plan = wheels.Plan(table, misses, coupon);
            return wheels.Chances(plan.Rolled, plan.Among, new Dictionary<string, List<LootChance>>());
        }
    }

    internal sealed class LootWheels
    {
        private readonly Dictionary<string, LootTableDef> tables;
        private readonly ILookup<string, LootCouponDef> coupons;
        private readonly ILookup<string, LootEntryDef> always, drawn, jackpots;

        /// <summary>Which table a try rolls, among which entries, and whether it counts towards pity.</summary>
        internal struct Try
        {
            public string Rolled;
            public IEnumerable<LootEntryDef> Among;
            public bool Counts, ByPity;
        }

        public LootWheels(ShopData data)
        {
            var weighted = data.LootEntries.Where(line => !line.Always && line.Weight > 0);
            tables = data.LootTables.IndexBy(row => row.Id);
            coupons = data.LootCoupons.ToLookup(row => row.LootTable);
            always = data.LootEntries.Where(line => line.Always).ToLookup(line => line.LootTable);
            drawn = weighted.ToLookup(line => line.LootTable);
            jackpots = weighted.Where(line => line.Jackpot).ToLookup(line => line.LootTable);
        }

        public Try Plan(string table, long misses, string coupon)
        {
            var pity = tables.Known("loot table", table).Pity;
            Check.Whole("misses", misses);
            if (coupon == null)
            {
                bool counts = pity != null && jackpots.Contains(table), byPity = counts && misses + 1 >= pity;
                return new Try { Rolled = table, Among = (byPity ? jackpots : drawn)[table], Counts = counts, ByPity = byPity };
            }
            var taken = coupons[table].FirstOrDefault(row => row.Coupon == coupon);
            if (taken == null)
                throw new ArgumentException("The loot table " + Check.Show(table) + " takes no coupon " + Check.Show(coupon) + ".");
            return new Try { Rolled = taken.Guarantees, Among = drawn[taken.Guarantees] };
        }

        /// <summary>Adds to the drops, and says whether a jackpot was drawn.</summary>
        public bool Spin(string table, IEnumerable<LootEntryDef> among, Generator generator, List<Goods> drops)
        {
            foreach (var line in always[table]) Give(line, generator, drops);
            if (!among.Any()) return false;
            var rest = generator.NextFraction() * WeightOf(among);
            // Rounding may leave a little of decimal weights over, which goes to the last entry.
            var hit = among.FirstOrDefault(line => (rest -= line.Weight) < 0) ?? among.Last();
            Give(hit, generator, drops);
            return hit.Jackpot;
        }

        private void Give(LootEntryDef line, Generator generator, List<Goods> drops)
        {
            if (line.Nested != null)
            {
                for (long rolls = 0; rolls < (long)line.Amount; rolls++) Spin(line.Nested, drawn[line.Nested], generator, drops);
            }
            else if (line.Currency != null || line.Item != null)
            {
                var amount = line.Amount;
                if (line.MaxAmount != null)
                    amount += Below((line.MaxAmount.Value - line.Amount + 1).ToDouble(), generator);
                var at = drops.FindIndex(drop => drop.Currency == line.Currency && drop.Item == line.Item);
                if (at < 0) drops.Add(new Goods(line.Currency, line.Item, amount));
                else drops[at] = new Goods(line.Currency, line.Item, amount + drops[at].Amount);
            }
        }

        private static Amount Below(double count, Generator generator)
        {
            var drawn = generator.NextFraction() * count;
            return drawn <= Check.LargestWhole ? (long)drawn : (Amount)drawn;
        }

        /// <summary>`nested` keeps those of the tables inside, which many entries may name.</summary>
        public List<LootChance> Chances(string table, IEnumerable<LootEntryDef> among, Dictionary<string, List<LootChance>> nested)
        {
            var chances = new List<LootChance>();
            var byGood = new Dictionary<string, LootChance>();
            Func<LootChance, LootChance> soFar = each =>
            {
                var key = each.Currency != null ? "c" + each.Currency : "i" + each.Item;
                if (!byGood.ContainsKey(key)) chances.Add(byGood[key] = new LootChance { Currency = each.Currency, Item = each.Item });
                return byGood[key];
            };
            foreach (var line in among)
            {
                foreach (var each in ChancesOfLine(line, nested))
                {
                    var sum = soFar(each);
                    sum.Chance += line.Weight * each.Chance;
                    sum.MeanAmount += line.Weight * each.MeanAmount;
                }
            }
            var total = WeightOf(among);
            foreach (var sum in chances)
            {
                sum.Chance /= total;
                sum.MeanAmount /= total;
            }
            foreach (var each in always[table].SelectMany(line => ChancesOfLine(line, nested)))
            {
                var sum = soFar(each);
                sum.Chance = Either(sum.Chance, each.Chance);
                sum.MeanAmount += each.MeanAmount;
            }
            return chances;
        }

        private IEnumerable<LootChance> ChancesOfLine(LootEntryDef line, Dictionary<string, List<LootChance>> nested)
        {
            if (line.Nested != null)
            {
                if (!nested.ContainsKey(line.Nested)) nested[line.Nested] = Chances(line.Nested, drawn[line.Nested], nested);
                return nested[line.Nested].Select(each => new LootChance
                {
                    Currency = each.Currency,
                    Item = each.Item,
                    Chance = AnyOfTries(each.Chance, (long)line.Amount),
                    MeanAmount = each.MeanAmount * (long)line.Amount,
                });
            }
            if (line.Currency == null && line.Item == null) return new LootChance[0];
            var mean = line.Amount.ToDouble() / 2 + (line.MaxAmount ?? line.Amount).ToDouble() / 2;
            return new[] { new LootChance { Currency = line.Currency, Item = line.Item, Chance = 1, MeanAmount = mean } };
        }

        private static double WeightOf(IEnumerable<LootEntryDef> lines)
        {
            double sum = 0;
            foreach (var line in lines) sum += line.Weight;
            return sum;
        }

        private static double Either(double first, double second) => first + (1 - first) * second;

        private static double AnyOfTries(double chance, long tries)
        {
            double result = 0;
            for (; tries > 0; tries /= 2)
            {
                if (tries % 2 == 1) result = Either(result, chance);
                chance = Either(chance, chance);
            }
            return result;
        }
    }
}
