namespace Shopsmith
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Threading;

    /// <summary>
    /// The game's functions over one release's data. They have no state and no clock, and any thread may call them.
    /// A bad argument throws an ArgumentException that names it.
    /// </summary>
    public sealed partial class Shop
    {
        public ShopData Data { get; }

        public Shop(ShopData data)
        {
            if (data == null) throw new ArgumentNullException(nameof(data));
            Data = data;
        }

        /// <summary>Works something out from the data when it is first needed. Of two threads that race, one's is kept.</summary>
        internal T Once<T>(ref T kept, Func<ShopData, T> make) where T : class
        {
            if (kept == null) Interlocked.CompareExchange(ref kept, make(Data), null);
            return kept;
        }
    }

    internal static class Check
    {
        // The largest whole number that the TypeScript runtime counts exactly.
        public const long LargestWhole = 9007199254740991;
        public static readonly CultureInfo Plain = CultureInfo.InvariantCulture;

        public static void Whole(string name, long value, long least = 0, long most = LargestWhole)
        {
            if (value >= least && value <= most) return;
            throw new ArgumentException(
                name + " must be a whole number from " + Show(least) + " to " + Show(most) + ", not " + Show(value) + ".");
        }

        public static void FiniteAmount(string name, Amount value)
        {
            if (value.Sign >= 0) return;
            throw new ArgumentException(name + " must be a finite number of 0 or more, not " + Show(value) + ".");
        }

        public static string Show(object value)
        {
            if (value is bool) return (bool)value ? "true" : "false";
            var text = value as string;
            if (text != null) return "\"" + (text.Length > 60 ? text.Substring(0, 60) + "…" : text) + "\"";
            return value == null ? "null" : Convert.ToString(value, Plain);
        }
    }

    internal static class Rows
    {
        public static Dictionary<TKey, TRow> IndexBy<TKey, TRow>(this IEnumerable<TRow> rows, Func<TRow, TKey> keyOf)
        {
            var index = new Dictionary<TKey, TRow>();
            foreach (var row in rows) index[keyOf(row)] = row;
            return index;
        }

        public static TRow OrNull<TKey, TRow>(this Dictionary<TKey, TRow> rows, TKey key) where TRow : class =>
            key != null && rows.TryGetValue(key, out var row) ? row : null;

        public static TRow Known<TKey, TRow>(this Dictionary<TKey, TRow> rows, string what, TKey key) where TRow : class
        {
            var row = rows.OrNull(key);
            if (row == null) throw new ArgumentException("There is no " + what + " " + Check.Show(key) + ".");
            return row;
        }

        /// <summary>In lower case, whatever the culture. The two letters are those that .NET folds unlike JavaScript.</summary>
        public static string Folded(string text) => text.Replace("\u0130", "i\u0307").ToLowerInvariant().Replace('\u03c2', '\u03c3');

        /// <summary>One text for a key of any types.</summary>
        public static string Key(params object[] parts) => string.Join("\0", parts.Select(KeyPart));

        private static string KeyPart(object part)
        {
            if (part is double) return ((double)part).ToString("G17", Check.Plain);
            if (part is DateTimeOffset) return KeyPart(((DateTimeOffset)part).UtcTicks);
            if (part is IEnumerable && !(part is string))
                return string.Join("\u0001", ((IEnumerable)part).Cast<object>().Select(KeyPart));
            return Convert.ToString(part, Check.Plain);
        }
    }
}
