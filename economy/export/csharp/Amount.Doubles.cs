namespace Shopsmith
{
    using System;

    // Mono's double.Parse misses the nearest double for about one number in 4,000, such as 0.00541430606.
    // A price would then differ from the designer's, so its answer is only a first guess here.
    public partial struct Amount
    {
        private const long InfinityBits = 0x7ff0000000000000, LeadingBit = 1L << 52;

        // All that a double holds exactly.
        internal static readonly double[] PowersOfTen =
        {
            1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
            1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
        };

        // By a double's exponent. They are boxed, so that no thread can see half of one.
        private static readonly object[] HalfSteps = new object[2047];

        /// <summary>Up to 2^53, where a double still holds every whole number.</summary>
        internal bool FitsDouble => CompareSizes(this, 2 * LeadingBit) <= 0;

        /// <summary>Exact, but for small fractions. Those add up as doubles, so that a TypeScript server agrees.</summary>
        internal static Amount Plus(Amount one, Amount other) =>
            (one.IsWhole && other.IsWhole) || !one.FitsDouble || !other.FitsDouble
                ? one + other
                : (Amount)(one.ToDouble() + other.ToDouble());

        /// <summary>The nearest double.</summary>
        public double ToDouble()
        {
            if (High <= 1 && low >= -1 && LimbAt(0) < 1000000) // Both numbers are exact, so only the division rounds.
                return Sign * ((long)LimbAt(0) * Base + LimbAt(-1)) / (double)Base;
            var size = Sign < 0 ? -this : this;
            if (!double.TryParse(size.ToString(), System.Globalization.NumberStyles.Float, Check.Plain, out var guess))
                guess = double.MaxValue;
            var bits = BitConverter.DoubleToInt64Bits(guess);
            while (bits < InfinityBits && size.RoundsAbove(bits)) bits++;
            while (bits > 0 && !size.RoundsAbove(bits - 1)) bits--;
            return Sign * BitConverter.Int64BitsToDouble(bits);
        }

        public static explicit operator double(Amount value) => value.ToDouble();

        /// <summary>With the fewest digits that give this double again, so 0.1 is one tenth.</summary>
        public static explicit operator Amount(double value)
        {
            if (double.IsNaN(value) || double.IsInfinity(value))
                throw new OverflowException("An amount cannot be " + value.ToString(Check.Plain) + ".");
            var written = value.ToString("E14", Check.Plain);
            var near = Parse(written);
            if (near.ToDouble() == value) return near;
            // Mono rounds twice on its way to 16 digits, so those come from the exact value.
            var exact = Math.Sign(value) * HalfStepsAbove(BitConverter.DoubleToInt64Bits(Math.Abs(value)), 0);
            for (var power = int.Parse(written.Substring(written.IndexOf('E') + 1), Check.Plain) - 15; near.ToDouble() != value; power--)
            {
                var raised = exact * Parse("1e" + Check.Show(-power)) + exact.Sign * Parse("0.5");
                var digits = (long)raised;
                near = (raised.IsWhole ? digits - digits % 2 : digits) * Parse("1e" + Check.Show(power));
            }
            return near;
        }

        /// <summary>Whether this is past the middle of the double with these bits and the next. A tie goes to the even one.</summary>
        private bool RoundsAbove(long bits)
        {
            var order = CompareTo(HalfStepsAbove(bits, 1));
            return order > 0 || (order == 0 && bits % 2 == 1);
        }

        /// <summary>The exact value of the double with these bits, plus halves of the step to the next one.</summary>
        private static Amount HalfStepsAbove(long bits, int halves)
        {
            var exponent = (int)(bits / LeadingBit);
            var mantissa = bits % LeadingBit + (exponent > 0 ? LeadingBit : 0);
            var halfStep = HalfSteps[exponent] ?? (HalfSteps[exponent] = PowerOfTwo(Math.Max(exponent, 1) - 1076));
            return (2 * mantissa + halves) * (Amount)halfStep;
        }

        private static Amount PowerOfTwo(int exponent)
        {
            Amount result = 1, factor = Parse(exponent < 0 ? "0.5" : "2");
            for (var left = Math.Abs(exponent); left > 0; left /= 2, factor *= factor)
                if (left % 2 == 1) result *= factor;
            return result;
        }
    }
}
