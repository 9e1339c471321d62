namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The first and last level (null for no top), and what the track is paid in.</summary>
    public sealed class UpgradeTrackInfo
    {
        public long StartLevel { get; internal set; }
        public long? TopLevel { get; internal set; }
        public string Currency { get; internal set; }
        public string Item { get; internal set; }
    }

    public sealed class AffordableLevel
    {
        public long Level { get; internal set; }
        public Amount Cost { get; internal set; }
    }

    public sealed partial class Shop
    {
        private Dictionary<string, UpgradeCurve> upgradeCurves;

        /// <summary>The track's levels, and what it is paid in.</summary>
        public UpgradeTrackInfo UpgradeTrack(string track)
        {
            var curve = KnownCurve(track);
            return new UpgradeTrackInfo
            {
                StartLevel = curve.Start, TopLevel = curve.Top, Currency = curve.Track.Currency, Item = curve.Track.Item,
            };
        }

        /// <summary>What it costs to go from this level to the next, or null at the top. Not for a level with further costs.</summary>
        public Amount? UpgradeCost(string track, long fromLevel)
        {
            var curve = KnownCurve(track).Having("fromLevel", fromLevel);
            return fromLevel == curve.Top ? (Amount?)null : curve.OnlyCost(fromLevel + 1, 1, "upgradeCosts").ToAmount();
        }

        /// <summary>What all the upgrades between two levels cost. Not for levels with further costs.</summary>
        public Amount UpgradeTotalCost(string track, long fromLevel, long toLevel)
        {
            var curve = KnownCurve(track).Having("fromLevel", fromLevel).Having("toLevel", toLevel, fromLevel);
            LevelPrice total = 0;
            for (var level = fromLevel + 1; level <= toLevel; level++)
                total = curve.Sum(total, curve.OnlyCost(level, 1, "upgradeCosts"));
            return total.ToAmount();
        }

        /// <summary>The effect at a level.</summary>
        public double UpgradeEffect(string track, long level) => KnownCurve(track).Having("level", level).Effect(level);

        /// <summary>"Buy max": the highest level that the budget pays for, at most 10,000 levels on, and what that costs.</summary>
        public AffordableLevel AffordableUpgrades(string track, long fromLevel, Amount budget) =>
            KnownCurve(track).Affordable(1, fromLevel, budget);

        private UpgradeCurve KnownCurve(string track) =>
            Once(ref upgradeCurves, data => UpgradeCurve.ByTrack(data)).Known("upgrade track", track);
    }

    // Only + - * / and floor are used, because Math.Pow differs between platforms in its last bit.
    internal sealed partial class UpgradeCurve
    {
        public const long MostAtOnce = 10000;
        private const long HighestLevel = 1000000;

        /// <summary>Only level 1, with the effect 1.</summary>
        public static readonly UpgradeCurve None = new UpgradeCurve();

        public readonly UpgradeTrackDef Track;
        public readonly long Start = 1;
        public readonly long? Top = 1;
        private readonly Dictionary<long, LevelPrice> costs = new Dictionary<long, LevelPrice>();
        private readonly Dictionary<long, double> effects = new Dictionary<long, double>();
        private readonly Func<long, LevelPrice> costAt = level => 0, effectAt = level => 1;
        private readonly ILookup<long, Goods> lines;
        private readonly bool hasLargeCosts;

        private UpgradeCurve() { }

        private UpgradeCurve(UpgradeTrackDef row, IEnumerable<UpgradeLevelDef> levels, IEnumerable<UpgradeCostDef> further)
        {
            lines = further.ToLookup(line => line.Level, line => new Goods(line.Currency, line.Item, line.Amount));
            foreach (var given in levels)
            {
                if (given.Cost != null) costs[given.Level] = LevelPrice.Of(given.Cost.Value);
                hasLargeCosts |= given.Cost?.FitsDouble == false;
                if (given.Effect != null) effects[given.Level] = given.Effect.Value.ToDouble();
            }
            Track = row;
            Start = row.StartLevel;
            Top = row.TopLevel;
            bool costsInTable = row.CostFormulaText == "table", effectsInTable = row.EffectFormulaText == "table";
            if (Top == null && (costsInTable || effectsInTable))
            {
                var tabled = costs.Keys.Where(level => costsInTable).Concat(effects.Keys.Where(level => effectsInTable));
                Top = tabled.Concat(new[] { Start }).Max();
            }
            costAt = Formula(row.CostFormulaText, row.CostFirst, row.CostGrowth, row.CostLast, Start + 1, Top);
            effectAt = Formula(row.EffectFormulaText, row.EffectFirst, row.EffectGrowth, row.EffectLast, Start, Top);
        }

        public static Dictionary<string, UpgradeCurve> ByTrack(ShopData data)
        {
            var levels = data.UpgradeLevels.ToLookup(row => row.Track);
            var further = data.UpgradeCosts.ToLookup(row => row.Track);
            return data.UpgradeTracks.Select(row => new UpgradeCurve(row, levels[row.Id], further[row.Id])).IndexBy(curve => curve.Track.Id);
        }

        /// <summary>Throws unless the track has the level.</summary>
        public UpgradeCurve Having(string name, long level, long? least = null)
        {
            Check.Whole(name, level, least ?? Start, Top ?? HighestLevel);
            return this;
        }

        /// <summary>To reach a level from the one below.</summary>
        public LevelPrice Cost(long level, double scale)
        {
            var isTyped = costs.TryGetValue(level, out var plain);
            if (!isTyped) plain = costAt(level);
            double before = plain.ToDouble(), cost = Rounded(before * scale, isTyped ? null : Track?.Rounding);
            // A large cost keeps its digits unless the scale or the rounding changes it.
            return cost == before ? plain : cost;
        }

        /// <summary>A table that runs past 2^53 has exact totals on its way there too.</summary>
        public LevelPrice Sum(LevelPrice total, LevelPrice cost) => hasLargeCosts ? total.PlusKeepingDigits(cost) : total + cost;

        public bool HasLines(long level) => lines != null && lines.Contains(level);

        /// <summary>For the functions that answer with one number, which would hide a level's other costs.</summary>
        public LevelPrice OnlyCost(long level, double scale, string instead)
        {
            if (HasLines(level)) throw new ArgumentException("Level " + Check.Show(level) + " has further costs. Use " + instead + ".");
            return Cost(level, scale);
        }

        public double Effect(long level) => effects.TryGetValue(level, out var typed) ? typed : effectAt(level).ToDouble();

        public AffordableLevel Affordable(double scale, long from, Amount budget)
        {
            Having("fromLevel", from);
            Check.FiniteAmount("budget", budget);
            var level = from;
            LevelPrice spent = 0;
            for (var nearest = budget.ToDouble(); level != Top && level < from + MostAtOnce; level++)
            {
                var total = Sum(spent, Cost(level + 1, scale));
                if (HasLines(level + 1) || !total.IsWithin(budget, nearest)) break;
                spent = total;
            }
            return new AffordableLevel { Level = level, Cost = spent.ToAmount() };
        }

        private static Func<long, LevelPrice> Formula(
            string kind, Amount typedFirst, Amount? growth, Amount? typedLast, long firstLevel, long? top)
        {
            if (kind == "table")
                return level => { throw new ArgumentException("UPGRADE_LEVELS lacks level " + Check.Show(level) + " of this track."); };
            var linear = kind == "linear";
            LevelPrice start = LevelPrice.Of(typedFirst), step = LevelPrice.Of(growth ?? (linear ? 0 : 1));
            double first = start.ToDouble(), rate = step.ToDouble();
            var last = typedLast?.ToDouble();
            var runsToLast = last != null && top > firstLevel && (linear || first * last > 0);
            if (runsToLast)
            {
                var steps = top.Value - firstLevel;
                rate = linear ? (last.Value - first) / steps : Root(last.Value / first, steps);
            }
            var addsWholes = linear && !runsToLast && first % 1 == 0 && rate % 1 == 0;
            return level =>
            {
                if (runsToLast && level == top) return LevelPrice.Of(typedLast.Value);
                if (level == firstLevel) return start;
                if (addsWholes) return start + step.Times(level - firstLevel);
                if (linear) return first + rate * (level - firstLevel);
                return first == 0 ? first : first * Power(rate, level - firstLevel);
            };
        }

        private static double Power(double factor, long exponent)
        {
            double result = 1;
            for (; exponent > 0; exponent >>= 1)
            {
                if (exponent % 2 == 1) result *= factor;
                factor *= factor;
            }
            return result;
        }

        private static double Root(double value, long degree)
        {
            double low = Math.Min(1, value), high = Math.Max(1, value);
            for (var middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2)
            {
                if (Power(middle, degree) < value) low = middle;
                else high = middle;
            }
            return high;
        }

        private static double Rounded(double value, double? step)
        {
            if (step == null || !(Math.Abs(value / step.Value) < 4503599627370496)) return value;
            // A little over a half: 100 × 1.15 is 114.99999999999999, and must round as 115 does.
            double count = Math.Floor(value / step.Value + 0.500000001), parts = 1 / step.Value;
            return Math.Floor(parts) == parts ? count / parts : count * step.Value;
        }
    }
}
