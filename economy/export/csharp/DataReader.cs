namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Collections.ObjectModel;
    using System.Globalization;
    using System.Linq;
    using Newtonsoft.Json;
    using Newtonsoft.Json.Linq;

    /// <summary>
    /// Reads data of any age into the generated classes, with no reflection. What an older release lacks gets its
    /// default, and what is broken is named. Each method starts on a value's first token and ends on its last.
    /// </summary>
    internal sealed partial class DataReader
    {
        private const int MostMismatches = 100;
        private JsonReader json;
        // How many of the open fields are a team's own, and how many values within them did not fit.
        private int lenient, misfits;

        public ShopData Data;
        public readonly List<string> Mismatches = new List<string>();

        public DataReader(JsonReader json)
        {
            this.json = json;
            Advance();
        }

        public bool IsNull => json.TokenType == JsonToken.Null;

        public string Text()
        {
            if (json.TokenType == JsonToken.String) return (string)json.Value;
            return lenient > 0 && IsNumber ? Amount().ToString() : Misfit<string>("text");
        }

        public bool YesNo() => json.TokenType == JsonToken.Boolean ? (bool)json.Value : Misfit<bool>("true or false");

        public long Whole()
        {
            if (json.Value is long) return (long)json.Value;
            var number = IsNumber ? Number() : double.NaN;
            return Math.Floor(number) == number && Math.Abs(number) < 9e18 ? (long)number : Misfit<long>("a whole number");
        }

        public double Number()
        {
            if (json.Value is double) return (double)json.Value;
            if (json.Value is long) return (long)json.Value;
            return IsNumber ? Amount().ToDouble() : Misfit<double>("a number");
        }

        /// <summary>A number, or text that holds one.</summary>
        public Amount Amount()
        {
            if (json.Value is long) return (long)json.Value;
            if (json.Value is double) return (Amount)(double)json.Value;
            var written = Convert.ToString(json.Value, Check.Plain);
            return Shopsmith.Amount.TryParse(written, out var amount) ? amount : Misfit<Amount>("a number");
        }

        public DateTimeOffset Moment()
        {
            const string form = "yyyy-MM-dd'T'HH:mm:ss.FFFFFFFK";
            var fits = DateTimeOffset.TryParseExact(
                json.Value as string, form, Check.Plain, DateTimeStyles.AssumeUniversal, out var moment);
            return fits ? moment : Misfit<DateTimeOffset>("a date and time");
        }

        public long Version(string name, params long[] known)
        {
            var found = json.Value;
            if (found is long && known.Contains((long)found)) return (long)found;
            var versions = string.Join(" and ", known);
            throw new ShopDataException(
                "This runtime knows " + name + " " + versions + ", but the data has " + Check.Show(found) + ". Export both together.");
        }

        public IReadOnlyList<T> List<T>(Func<DataReader, T> entry)
        {
            var entries = new List<T>();
            if (json.TokenType != JsonToken.StartArray) Misfit<bool>("a list");
            else while (Advance() != JsonToken.EndArray) entries.Add(entry(this));
            return entries.AsReadOnly();
        }

        public IReadOnlyDictionary<string, T> ByText<T>(Func<DataReader, T> entry) => Lookup(name => name, entry);

        public IReadOnlyDictionary<long, T> ByWhole<T>(Func<DataReader, T> entry) => Lookup(
            name => long.TryParse(name, NumberStyles.AllowLeadingSign, Check.Plain, out var key) ? key : Misfit<long>("under a whole number"),
            entry);

        private IReadOnlyDictionary<TKey, T> Lookup<TKey, T>(Func<string, TKey> keyOf, Func<DataReader, T> entry)
        {
            var entries = new Dictionary<TKey, T>();
            if (json.TokenType != JsonToken.StartObject) Misfit<bool>("an object");
            else while (Advance() != JsonToken.EndObject) entries[keyOf(MemberName())] = entry(this);
            return new ReadOnlyDictionary<TKey, T>(entries);
        }

        public IReadOnlyList<TTo> Map<T, TTo>(IReadOnlyList<T> entries, Func<T, TTo> map) =>
            entries.Select(map).ToList().AsReadOnly();

        public IReadOnlyDictionary<TKey, TTo> Map<TKey, T, TTo>(IReadOnlyDictionary<TKey, T> entries, Func<T, TTo> map) =>
            new ReadOnlyDictionary<TKey, TTo>(entries.ToDictionary(each => each.Key, each => map(each.Value)));

        public Cursor Open(DataField[] fields) => new Cursor(this, fields);

        private bool IsNumber => json.TokenType == JsonToken.Integer || json.TokenType == JsonToken.Float;

        private JsonToken Advance()
        {
            if (!json.Read()) throw ShopDataException.Broken("it ends too early");
            return json.TokenType;
        }

        private string MemberName()
        {
            if (json.TokenType != JsonToken.PropertyName) Misfit<bool>("a name");
            var name = (string)json.Value;
            Advance();
            return name;
        }

        /// <summary>A team's own column may have had another type in this release, and a rollback must still load.</summary>
        private T Misfit<T>(string expected)
        {
            if (lenient == 0 || Mismatches.Count < MostMismatches)
            {
                var found = json.TokenType == JsonToken.StartArray ? "a list"
                    : json.TokenType == JsonToken.StartObject ? "an object" : Check.Show(json.Value);
                var fault = (json.Path == "" ? "the data" : json.Path) + " must be " + expected + ", not " + found;
                if (lenient == 0) throw ShopDataException.Broken(fault);
                Mismatches.Add(fault + ".");
            }
            misfits++;
            json.Skip();
            return default(T);
        }

        /// <summary>Stops once on each field: on those that the object has, and then on the defaults of the others.</summary>
        internal sealed class Cursor
        {
            private readonly DataReader read;
            private readonly JsonReader source;
            private readonly DataField[] fields;
            private readonly bool[] found;
            private bool inObject, inOwnField;
            private int misfitsBefore;

            public int Index = -1;

            public Cursor(DataReader read, DataField[] fields)
            {
                this.read = read;
                this.fields = fields;
                source = read.json;
                found = new bool[fields.Length];
                inObject = source.TokenType == JsonToken.StartObject || read.Misfit<bool>("an object");
            }

            public bool Next()
            {
                if (inOwnField)
                {
                    found[Index] = read.misfits == misfitsBefore;
                    read.misfits = misfitsBefore;
                    read.lenient--;
                    inOwnField = false;
                }
                if (!inObject) return NextDefault();
                while (read.Advance() != JsonToken.EndObject)
                {
                    if (IsKnown(read.MemberName())) return true;
                    source.Skip();
                }
                inObject = false;
                Index = -1;
                return NextDefault();
            }

            private bool IsKnown(string name)
            {
                // Fields nearly always come in order, so the search starts after the last one.
                for (var step = 1; step <= fields.Length; step++)
                {
                    var at = (Index + step) % fields.Length;
                    if (fields[at].Name != name) continue;
                    found[Index = at] = true;
                    inOwnField = fields[at].IsOwn;
                    if (inOwnField) read.lenient++;
                    misfitsBefore = read.misfits;
                    return true;
                }
                return false;
            }

            private bool NextDefault()
            {
                read.json = source;
                do Index++; while (Index < fields.Length && found[Index]);
                if (Index == fields.Length) return false;
                var field = fields[Index];
                if (field.Default == null || field.AlwaysWith.Any(read.Data.IsOn))
                    throw ShopDataException.Broken((source.Path == "" ? "" : source.Path + ".") + field.Name + " is missing");
                read.json = new JTokenReader(field.Default);
                read.Advance();
                return true;
            }
        }
    }

    internal sealed class DataField
    {
        public readonly string Name;
        public readonly JToken Default;
        // A team's own, which may come, go or change its type while the game runs.
        public readonly bool IsOwn;
        // While one of these modules is on, every release has this table. Its absence is then damage, not age.
        public readonly string[] AlwaysWith;

        public DataField(string name, string defaultJson = null, bool own = false, string alwaysWith = "")
        {
            Name = name;
            Default = defaultJson == null ? null : JArray.Load(new ExactJsonReader("[" + defaultJson + "]"))[0];
            IsOwn = own;
            AlwaysWith = alwaysWith.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries);
        }
    }
}
