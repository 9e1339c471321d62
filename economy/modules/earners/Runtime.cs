namespace Shopsmith
{
    using System;
    using System.Collections.Generic;

    public sealed class EarnerCost
    {
        public Amount Amount { get; internal set; }
        public string Currency { get; internal set; }
        public string Item { get; internal set; }
    }

    public sealed class EarnerPreview
    {
        public Amount Cost { get; internal set; }
        /// <summary>A second, before the upgrade, with the boosts.</summary>
        public double Income { get; internal set; }
        public double NextIncome { get; internal set; }
        /// <summary>Null if it never pays back, or is paid in something that the earner does not earn.</summary>
        public double? PaybackSeconds { get; internal set; }
    }

    public sealed class SavingPlan
    {
        public long Level { get; internal set; }
        public double Seconds { get; internal set; }
    }

    public sealed partial class Shop
    {
        private Dictionary<string, EarnerDef> earners;

        /// <summary>What the earner costs, and in which currency or item.</summary>
        public EarnerCost EarnerPrice(string earner)
        {
            var row = KnownEarner(earner);
            return new EarnerCost { Amount = row.Price, Currency = PriceCurrencyOf(row), Item = row.PriceItem };
        }

        /// <summary>The income a second. An earner without a track has only level 1. `ad` is a running ad boost.</summary>
        public double EarnerIncome(string earner, long level, long prestiges = 0, bool ad = false) =>
            EarningAt(earner, "level", level, prestiges, ad).Income(level);

        /// <summary>What an upgrade button shows, or null at the top level. Not for a level with further costs.</summary>
        public EarnerPreview EarnerUpgradePreview(string earner, long fromLevel, long prestiges = 0, bool ad = false)
        {
            var earning = EarningAt(earner, "fromLevel", fromLevel, prestiges, ad);
            if (fromLevel == earning.Curve.Top) return null;
            var cost = earning.Curve.OnlyCost(fromLevel + 1, earning.Scale, "earnerUpgradeCosts");
            double income = earning.Income(fromLevel), next = earning.Income(fromLevel + 1);
            var seconds = earning.PaysOwnUpgrades && next - income > 0 ? cost.ToDouble() / (next - income) : double.NaN;
            var payback = double.IsNaN(seconds) || double.IsInfinity(seconds) ? (double?)null : seconds;
            return new EarnerPreview { Cost = cost.ToAmount(), Income = income, NextIncome = next, PaybackSeconds = payback };
        }

        /// <summary>"Buy max", as AffordableUpgrades but at this earner's costs.</summary>
        public AffordableLevel AffordableEarnerUpgrades(string earner, long fromLevel, Amount budget)
        {
            var earning = EarningAt(earner, "fromLevel", fromLevel, 0, false);
            return earning.Curve.Affordable(earning.Scale, fromLevel, budget);
        }

        /// <summary>As UpgradeCosts. The earner's scale applies to the track's own cost, and not to the further costs.</summary>
        public IReadOnlyList<Goods> EarnerUpgradeCosts(string earner, long fromLevel, long toLevel)
        {
            var earning = EarningAt(earner, "fromLevel", fromLevel, 0, false);
            return earning.Curve.Costs(earning.Scale, fromLevel, toLevel);
        }

        /// <summary>As BuyUpgrade, at this earner's costs.</summary>
        public UpgradePurchase BuyEarnerUpgrade(string earner, long level, Holdings held, long count = 1)
        {
            var earning = EarningAt(earner, "level", level, 0, false);
            return earning.Curve.Buy(earning.Scale, level, held, count);
        }

        /// <summary>The cheapest earner of a higher base income that earns and costs the same currency, or null.</summary>
        public string NextEarner(string earner)
        {
            EarnerDef now = KnownEarner(earner), next = null;
            foreach (var row in Data.Earners)
            {
                var better = row.Currency == now.Currency && PriceCurrencyOf(row) == now.Currency && row.BaseIncome > now.BaseIncome;
                if (better && (next == null || row.Price < next.Price)) next = row;
            }
            return next?.Id;
        }

        /// <summary>
        /// The level to upgrade to that has `goal` saved soonest, and how soon. Null if it is never reached.
        /// `otherIncome` is a second, from everything else that the player owns.
        /// </summary>
        public SavingPlan UpgradeOrSave(
            string earner, long level, Amount goal, long prestiges = 0, bool ad = false,
            Amount savings = default(Amount), Amount otherIncome = default(Amount))
        {
            var earning = EarningAt(earner, "level", level, prestiges, ad);
            var maximum = CurrencyMaximum(earning.Row.Currency)?.ToDouble();
            Check.FiniteAmount("goal", goal);
            Check.FiniteAmount("savings", savings);
            Check.FiniteAmount("otherIncome", otherIncome);
            double wanted = goal.ToDouble(), saved = savings.ToDouble(), other = otherIncome.ToDouble();
            Func<double, double, double> wait = (price, income) =>
            {
                if (price <= saved) return 0;
                return (maximum == null || price <= maximum) && income > 0 ? (price - saved) / income : double.PositiveInfinity;
            };
            var best = new SavingPlan { Level = level, Seconds = double.PositiveInfinity };
            double elapsed = 0;
            for (var at = level; at <= level + UpgradeCurve.MostAtOnce && elapsed < best.Seconds; at++)
            {
                var income = earning.Income(at) + other;
                var seconds = elapsed + wait(wanted, income);
                if (seconds < best.Seconds) best = new SavingPlan { Level = at, Seconds = seconds };
                if (!earning.PaysOwnUpgrades || at == earning.Curve.Top || earning.Curve.HasLines(at + 1)) break;
                var cost = earning.Curve.Cost(at + 1, earning.Scale).ToDouble();
                elapsed += wait(cost, income);
                saved = Math.Max(0, saved - cost);
            }
            return double.IsPositiveInfinity(best.Seconds) ? null : best;
        }

        private EarnerDef KnownEarner(string id) =>
            Once(ref earners, data => data.Earners.IndexBy(row => row.Id)).Known("earner", id);

        private static string PriceCurrencyOf(EarnerDef row) => row.PriceItem == null ? row.PriceCurrency ?? row.Currency : null;

        private Earning EarningAt(string id, string name, long level, long prestiges, bool ad)
        {
            var row = KnownEarner(id);
            var curve = (row.Track == null ? UpgradeCurve.None : KnownCurve(row.Track)).Having(name, level);
            Check.Whole("prestiges", prestiges);
            return new Earning
            {
                Row = row, Curve = curve, Prestiges = prestiges, Ad = ad,
                BaseIncome = row.BaseIncome.ToDouble(), Scale = (row.CostScale ?? row.BaseIncome).ToDouble(),
            };
        }

        private struct Earning
        {
            public EarnerDef Row;
            public UpgradeCurve Curve;
            public long Prestiges;
            public bool Ad;
            public double BaseIncome, Scale;

            public bool PaysOwnUpgrades => Curve.Track?.Currency == Row.Currency;

            public double Income(long level)
            {
                var income = BaseIncome * Curve.Effect(level) * (1 + Row.PrestigeBonus * Prestiges);
                return Ad ? income * Row.AdMultiplier : income;
            }
        }
    }
}
