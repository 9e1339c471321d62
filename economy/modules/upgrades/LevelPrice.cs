namespace Shopsmith
{
    using System;

    /// <summary>A double, as formulas work in. A cost above 2^53 that was typed is exact, and so is a sum with one.</summary>
    internal struct LevelPrice
    {
        private double rough;
        private Amount? exact;

        public static implicit operator LevelPrice(double value) => new LevelPrice { rough = value };

        public static LevelPrice Of(Amount amount) => amount.FitsDouble ? amount.ToDouble() : new LevelPrice { exact = amount };

        public bool IsEndless => double.IsInfinity(rough) || double.IsNaN(rough);

        public double ToDouble() => exact?.ToDouble() ?? rough;

        public Amount ToAmount()
        {
            if (IsEndless) throw new ArgumentException("The cost has more than 308 digits.");
            return exact ?? (Amount)rough;
        }

        public static LevelPrice operator +(LevelPrice one, LevelPrice other) =>
            InDoubles(one, other)
                ? one.ToDouble() + other.ToDouble()
                : new LevelPrice { exact = one.ToAmount() + other.ToAmount() };

        public LevelPrice PlusKeepingDigits(LevelPrice other)
        {
            var sum = this + other;
            var fits = sum.IsEndless || sum.rough <= Check.LargestWhole || other.rough == 0;
            return fits ? sum : new LevelPrice { exact = ToAmount() + other.ToAmount() };
        }

        public LevelPrice Times(long count) => exact == null ? rough * count : new LevelPrice { exact = exact * count };

        /// <summary>`nearest` is the budget's double, which nearly always decides.</summary>
        public bool IsWithin(Amount budget, double nearest) =>
            exact == null && rough != nearest ? rough < nearest : ToAmount() <= budget;

        private static bool InDoubles(LevelPrice one, LevelPrice other) =>
            (one.exact == null && other.exact == null) || one.IsEndless || other.IsEndless;
    }
}
