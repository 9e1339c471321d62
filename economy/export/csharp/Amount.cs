namespace Shopsmith
{
    using System;
    using System.Globalization;
    using System.Text;

    /// <summary>An exact decimal number of any size, such as an idle game's price. Any long converts to one.</summary>
    public partial struct Amount : IEquatable<Amount>, IComparable<Amount>, IComparable
    {
        // Not BigInteger, which has no fractions and needs another assembly.
        private const int Base = 1000000000, Width = 9;

        // The sum of limbs[i] × Base^(low + i), with no zero at either end. Zero has no limbs.
        private readonly int[] limbs;
        private readonly int low;

        /// <summary>-1, 0 or 1.</summary>
        public int Sign { get; }

        public bool IsWhole => low >= 0;

        private int High => limbs == null ? 0 : low + limbs.Length;

        private Amount(int sign, int[] digits, int lowest) : this()
        {
            int from = 0, to = digits.Length;
            while (to > 0 && digits[to - 1] == 0) to--;
            if (to == 0) return;
            while (digits[from] == 0) from++;
            limbs = to - from == digits.Length ? digits : new int[to - from];
            if (limbs != digits) Array.Copy(digits, from, limbs, 0, to - from);
            low = lowest + from;
            Sign = sign;
        }

        private int LimbAt(int place) => place >= low && place < High ? limbs[place - low] : 0;

        public static implicit operator Amount(long value)
        {
            long[] parts = { value % Base, value / Base % Base, value / Base / Base };
            return new Amount(Math.Sign(value), Array.ConvertAll(parts, part => (int)Math.Abs(part)), 0);
        }

        /// <summary>Drops the fraction. Throws OverflowException if the rest does not fit.</summary>
        public static explicit operator long(Amount value)
        {
            long result = 0;
            for (var place = value.High - 1; place >= 0; place--)
                result = checked(result * Base + value.Sign * value.LimbAt(place));
            return result;
        }

        /// <summary>Reads text such as "-12.5" or "1.2e26", whatever the culture.</summary>
        public static Amount Parse(string text)
        {
            if (TryParse(text, out var value)) return value;
            throw new FormatException(Check.Show(text) + " is not a number.");
        }

        public static bool TryParse(string text, out Amount value)
        {
            value = default(Amount);
            if (string.IsNullOrEmpty(text)) return false;
            int start = text[0] == '-' ? 1 : 0, end = Math.Max(text.IndexOf('e'), text.IndexOf('E'));
            short exponent = 0;
            if (end < 0) end = text.Length;
            else if (!short.TryParse(text.Substring(end + 1), NumberStyles.AllowLeadingSign, Check.Plain, out exponent))
                return false;
            var point = text.IndexOf('.', 0, end);
            if (end - start < (point < 0 ? 1 : 2)) return false;
            var power = exponent - (point < 0 ? 0 : end - point - 1);
            var lowest = (int)Math.Floor(power / (double)Width);
            var digits = new int[end / Width + 2];
            for (int at = end - 1, place = power - lowest * Width; at >= start; at--)
            {
                if (at == point) continue;
                if (text[at] < '0' || text[at] > '9') return false;
                digits[place / Width] += (text[at] - '0') * (int)PowersOfTen[place++ % Width];
            }
            value = new Amount(start == 1 ? -1 : 1, digits, lowest);
            return true;
        }

        /// <summary>Every digit, with a point and no separators, whatever the culture.</summary>
        public override string ToString()
        {
            var text = new StringBuilder(Sign < 0 ? "-" : "");
            var top = Math.Max(High - 1, 0);
            for (var place = top; place >= Math.Min(low, 0); place--)
                text.Append(place == -1 ? "." : "").Append(LimbAt(place).ToString(place == top ? "D" : "D9", Check.Plain));
            return IsWhole ? text.ToString() : text.ToString().TrimEnd('0');
        }

        public static Amount operator -(Amount value) =>
            value.Sign == 0 ? value : new Amount(-value.Sign, value.limbs, value.low);

        public static Amount operator -(Amount one, Amount other) => one + -other;

        public static Amount operator +(Amount one, Amount other)
        {
            if (one.Sign == 0 || other.Sign == 0) return one.Sign == 0 ? other : one;
            if (CompareSizes(one, other) < 0) return other + one;
            var lowest = Math.Min(one.low, other.low);
            var sum = new int[one.High - lowest + 1];
            for (int at = 0, carry = 0; at < sum.Length; at++)
            {
                var total = one.LimbAt(lowest + at) + one.Sign * other.Sign * other.LimbAt(lowest + at) + carry;
                carry = total < 0 ? -1 : total / Base;
                sum[at] = total - carry * Base;
            }
            return new Amount(one.Sign, sum, lowest);
        }

        public static Amount operator *(Amount one, Amount other)
        {
            if (one.Sign == 0 || other.Sign == 0) return default(Amount);
            var product = new int[one.limbs.Length + other.limbs.Length];
            for (var i = 0; i < one.limbs.Length; i++)
            {
                long carry = 0;
                for (var j = 0; j < other.limbs.Length; j++)
                {
                    carry += product[i + j] + (long)one.limbs[i] * other.limbs[j];
                    product[i + j] = (int)(carry % Base);
                    carry /= Base;
                }
                product[i + other.limbs.Length] = (int)carry;
            }
            return new Amount(one.Sign * other.Sign, product, one.low + other.low);
        }

        /// <summary>The quotient, rounded down: how many times a balance pays a price.</summary>
        public static Amount FloorDivide(Amount dividend, Amount divisor)
        {
            if (divisor.Sign == 0) throw new DivideByZeroException();
            Amount rest = dividend * dividend.Sign, size = divisor * divisor.Sign, quotient = 0;
            for (var place = rest.High - size.High; place >= 0; place--)
            {
                for (var bit = 1 << 29; bit > 0; bit >>= 1)
                {
                    Amount times = new Amount(1, new[] { bit }, place), part = times * size;
                    if (part > rest) continue;
                    rest -= part;
                    quotient += times;
                }
            }
            return dividend.Sign == divisor.Sign ? quotient : -quotient - rest.Sign;
        }

        private static int CompareSizes(Amount one, Amount other)
        {
            for (var place = Math.Max(one.High, other.High) - 1; place >= Math.Min(one.low, other.low); place--)
                if (one.LimbAt(place) != other.LimbAt(place)) return one.LimbAt(place) < other.LimbAt(place) ? -1 : 1;
            return 0;
        }

        public int CompareTo(Amount other) =>
            Sign == other.Sign ? Sign * CompareSizes(this, other) : Sign.CompareTo(other.Sign);

        int IComparable.CompareTo(object other) => other == null ? 1 : CompareTo((Amount)other);
        public bool Equals(Amount other) => CompareTo(other) == 0;
        public override bool Equals(object other) => other is Amount && Equals((Amount)other);
        public override int GetHashCode() => (Sign * LimbAt(low)) ^ LimbAt(low + 1) ^ low;
        public static bool operator ==(Amount one, Amount other) => one.CompareTo(other) == 0;
        public static bool operator !=(Amount one, Amount other) => one.CompareTo(other) != 0;
        public static bool operator <(Amount one, Amount other) => one.CompareTo(other) < 0;
        public static bool operator >(Amount one, Amount other) => one.CompareTo(other) > 0;
        public static bool operator <=(Amount one, Amount other) => one.CompareTo(other) <= 0;
        public static bool operator >=(Amount one, Amount other) => one.CompareTo(other) >= 0;
    }
}
