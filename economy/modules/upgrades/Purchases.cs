namespace Shopsmith
{
    using System.Collections.Generic;

    public enum UpgradeRefusal { Top, Price }

    /// <summary>Either Refusal and Lacking are null, or the other two are.</summary>
    public sealed class UpgradePurchase
    {
        public bool Ok => Refusal == null;
        public UpgradeRefusal? Refusal { get; internal set; }
        /// <summary>For the refusal Price, how much more of each it would take.</summary>
        public IReadOnlyList<Goods> Lacking { get; internal set; }
        public IReadOnlyList<Goods> Pay { get; internal set; }
        /// <summary>The one that is reached.</summary>
        public long? Level { get; internal set; }
    }

    public sealed partial class Shop
    {
        /// <summary>Every currency and item that the upgrades between two levels take, each once.</summary>
        public IReadOnlyList<Goods> UpgradeCosts(string track, long fromLevel, long toLevel) =>
            KnownCurve(track).Costs(1, fromLevel, toLevel);

        /// <summary>What is paid, or why nothing is. It is every cost of all of `count` levels above `level`, or none.</summary>
        public UpgradePurchase BuyUpgrade(string track, long level, Holdings held, long count = 1) =>
            KnownCurve(track).Buy(1, level, held, count);
    }

    internal sealed partial class UpgradeCurve
    {
        public List<Goods> Costs(double scale, long from, long to)
        {
            Having("fromLevel", from).Having("toLevel", to, from);
            var further = new List<Goods>();
            LevelPrice total = 0;
            for (var level = from + 1; level <= to; level++)
            {
                total = Sum(total, Cost(level, scale));
                if (HasLines(level)) further.AddRange(lines[level]);
            }
            return Holdings.Summed(new Goods(Track?.Currency, Track?.Item, total.ToAmount()), further);
        }

        public UpgradePurchase Buy(double scale, long level, Holdings held, long count)
        {
            Having("level", level);
            Check.Whole("count", count, 1, MostAtOnce);
            if (level + count > (Top ?? HighestLevel)) return new UpgradePurchase { Refusal = UpgradeRefusal.Top, Lacking = new Goods[0] };
            var pay = Costs(scale, level, level + count);
            var lacking = Holdings.Lacking(pay, held);
            if (lacking.Count > 0) return new UpgradePurchase { Refusal = UpgradeRefusal.Price, Lacking = lacking };
            return new UpgradePurchase { Pay = pay, Level = level + count };
        }
    }
}
