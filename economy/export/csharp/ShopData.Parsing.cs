namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Newtonsoft.Json;
    using Newtonsoft.Json.Linq;

    /// <summary>The text is not whole JSON, is not this game's data, or is of a version that this runtime does not know.</summary>
    public sealed class ShopDataException : Exception
    {
        public ShopDataException(string message, Exception cause = null) : base(message, cause) { }

        internal static ShopDataException Broken(string fault, Exception cause = null) =>
            new ShopDataException("This is not the game's data: " + fault.TrimEnd('.') + ".", cause);
    }

    public sealed partial class ShopData
    {
        private Func<JObject> copyOfJson;

        /// <summary>Finds a table's row by its key, in any case.</summary>
        public Finder Find { get; private set; }

        /// <summary>
        /// The first values in your own tables and columns that do not have the type which this code was made for.
        /// Each was read as its default. There are none until a column's type or a table's shape changes.
        /// </summary>
        public IReadOnlyList<string> Mismatches { get; private set; }

        /// <summary>Reads the text of shop-data.json, from this release or an older or newer one.</summary>
        /// <exception cref="ShopDataException">It names the place that is broken.</exception>
        public static ShopData Parse(string json)
        {
            if (json == null) throw new ArgumentNullException(nameof(json));
            var text = json.TrimStart('\uFEFF');
            return Read(new ExactJsonReader(text), () => JObject.Load(new ExactJsonReader(text)));
        }

        /// <summary>New data, made by changing a copy of the JSON that this was read from. This data stays as it is.</summary>
        public ShopData Edited(Action<JObject> edit)
        {
            var root = copyOfJson();
            edit(root);
            return Read(new JTokenReader(root), () => (JObject)root.DeepClone());
        }

        private static ShopData Read(JsonReader json, Func<JObject> copyOfJson)
        {
            try
            {
                var read = new DataReader(json);
                var data = new ShopData(read) { copyOfJson = copyOfJson, Mismatches = read.Mismatches.AsReadOnly() };
                if (json.Read()) throw ShopDataException.Broken("more text follows its end");
                var starved = string.Join(", ", data.LeftOutFunctions.Except(leftOutHere));
                if (starved != "")
                    throw new ShopDataException("This data is for the client, and lacks what these read: " + starved + ". Export both together.");
                data.Find = new Finder(data);
                return data;
            }
            catch (Exception error) when (error is JsonException || error is FormatException || error is OverflowException)
            {
                throw ShopDataException.Broken("it is not whole JSON. " + error.Message, error);
            }
        }

        internal bool IsOn(string module) =>
            Modules?.FirstOrDefault(row => row.ModuleText == module)?.On ?? OnByDefault.Contains(module);
    }

    /// <summary>A table's rows by key. It is filled when it is first asked.</summary>
    internal sealed class RowIndex<TRow> where TRow : class
    {
        private readonly IEnumerable<TRow> rows;
        private readonly Func<TRow, string> keyOf;
        private volatile Dictionary<string, TRow> exact, folded;

        public RowIndex(IEnumerable<TRow> rows, Func<TRow, string> keyOf)
        {
            this.rows = rows;
            this.keyOf = keyOf;
        }

        public TRow Find(string key)
        {
            if (key == null) return null;
            if ((exact ?? (exact = rows.IndexBy(row => keyOf(row) ?? ""))).TryGetValue(key, out var found)) return found;
            return (folded ?? (folded = rows.IndexBy(row => Rows.Folded(keyOf(row) ?? "")))).OrNull(Rows.Folded(key));
        }
    }
}
