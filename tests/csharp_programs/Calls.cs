// Calls the runtime as TypeScript is called, and writes its answers as TypeScript has them. Only tests use reflection.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Shopsmith;

public static partial class Program
{
    public static void Main(string[] arguments)
    {
        Thread.CurrentThread.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = new CultureInfo(arguments[0]);
        var utf8 = new UTF8Encoding(false);
        var given = JArray.Load(new ExactJsonReader(new StreamReader(Console.OpenStandardInput(), utf8).ReadToEnd()))[0];
        using (var output = new StreamWriter(Console.OpenStandardOutput(), utf8))
        {
            var json = new JsonTextWriter(output) { StringEscapeHandling = StringEscapeHandling.EscapeNonAscii };
            Write(json, Body(given));
        }
    }

    static ShopData Load(string path = "shop-data.json") => ShopData.Parse(File.ReadAllText(path));

    // Each is {data: text, calls: [[name, ...arguments]]}.
    static object Answers(JToken games) => games.Select(game =>
    {
        var shop = new Shop(ShopData.Parse((string)game["data"]));
        return game["calls"].Select(call => Attempt(() => Answer(shop, (JArray)call))).ToList();
    });

    static object Answer(Shop shop, JArray call)
    {
        var name = (string)call[0];
        if (name != "dataAt") return Call(name == "eventsAt" || name == "nextChange" ? (object)shop.Data : shop, call);
        JToken table = null;
        shop.Data.DataAt((long)call[1], (string)call[2]).Edited(root => table = root[(string)call[3]]);
        return table is JArray ? table.ElementAtOrDefault(int.Parse((string)call[4])) : table[(string)call[4]];
    }

    // The result, or the message of a refusal.
    static object Attempt(Func<object> work)
    {
        try { return work(); }
        catch (Exception thrown)
        {
            var error = thrown is TargetInvocationException ? thrown.InnerException : thrown;
            if (error is ArgumentException || error is ShopDataException) return error.Message;
            throw;
        }
    }

    // An object among the arguments is spread over the named parameters, unless the next one is a class.
    static object Call(object target, JArray call)
    {
        var name = (string)call[0];
        var method = target.GetType().GetMethod(name) ?? target.GetType().GetMethod(char.ToUpperInvariant(name[0]) + name.Substring(1));
        if (method == null) throw new MissingMethodException("C# has no " + name);
        var parameters = method.GetParameters();
        var values = parameters.Select(each => Type.Missing).ToArray();
        for (var at = 0; at < call.Count - 1; at++)
        {
            var type = parameters[at].ParameterType;
            if (!(call[at + 1] is JObject) || !(type.IsValueType || type == typeof(string))) values[at] = Value(call[at + 1], type);
            else foreach (var member in (JObject)call[at + 1])
            {
                var parameter = parameters.Single(each => each.Name == member.Key);
                values[parameter.Position] = Value(member.Value, parameter.ParameterType);
            }
        }
        return method.Invoke(target, values);
    }

    static object Value(JToken given, Type type)
    {
        if (given.Type == JTokenType.Null) return null;
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (type == typeof(Amount)) return ValueReader(given).Amount();
        if (type == typeof(double)) return ValueReader(given).Number();
        if (type == typeof(DateTimeOffset)) return ValueReader(given).Moment();
        if (type == typeof(string)) return (string)given;
        if (type.IsEnum) return Enum.Parse(type, Regex.Replace((string)given, "[-_]", ""), true);
        if (type.IsPrimitive) return given.ToObject(type);
        if (!type.IsGenericType)
        {
            var made = Activator.CreateInstance(type);
            foreach (var property in type.GetProperties().Where(each => given[Camel(each.Name)] != null))
                property.SetValue(made, Value(given[Camel(property.Name)], property.PropertyType));
            return made;
        }
        var inner = type.GetGenericArguments();
        var all = Activator.CreateInstance((given is JArray ? typeof(List<>) : typeof(Dictionary<,>)).MakeGenericType(inner));
        if (given is JArray) foreach (var entry in given) ((IList)all).Add(Value(entry, inner[0]));
        else foreach (var member in (JObject)given) ((IDictionary)all)[member.Key] = Value(member.Value, inner[1]);
        return all;
    }

    static DataReader ValueReader(JToken given) => new DataReader(new JTokenReader(given.DeepClone()));

    static string Camel(string name) => char.ToLowerInvariant(name[0]) + name.Substring(1);

    static void Write(JsonWriter json, object value)
    {
        if (value is JValue) value = ((JValue)value).Value;
        if (value is double)
        {
            var written = ((double)value).ToString("E16", CultureInfo.InvariantCulture);
            if (double.IsNaN((double)value) || double.IsInfinity((double)value)) json.WriteValue(written);
            else json.WriteRawValue(written);
        }
        else if (value is Amount) Write(json, new Dictionary<string, string> { { "$amount", value.ToString() } });
        else if (value is DateTimeOffset)
            json.WriteValue(((DateTimeOffset)value).UtcDateTime.ToString("yyyy-MM-dd'T'HH:mm:ss.ffffff'Z'", CultureInfo.InvariantCulture).Replace(".000000", ""));
        else if (value is Enum) json.WriteValue(Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant());
        else if (value == null || value is string || value.GetType().IsPrimitive) json.WriteValue(value);
        else if (value is IEnumerable && !(value is IDictionary || value is JObject))
        {
            json.WriteStartArray();
            foreach (var entry in (IEnumerable)value) Write(json, entry);
            json.WriteEndArray();
        }
        else
        {
            json.WriteStartObject();
            foreach (var member in Members(value))
            {
                json.WritePropertyName(member.Key);
                Write(json, member.Value);
            }
            json.WriteEndObject();
        }
    }

    static IEnumerable<KeyValuePair<string, object>> Members(object value)
    {
        Func<string, object, KeyValuePair<string, object>> pair = (name, each) => new KeyValuePair<string, object>(name, each);
        if (value is JObject) return ((JObject)value).Properties().Select(each => pair(each.Name, each.Value));
        var lookup = value as IDictionary;
        if (lookup != null) return lookup.Keys.Cast<object>().Select(key => pair(Convert.ToString(key, CultureInfo.InvariantCulture), lookup[key]));
        var type = value.GetType();
        var hidden = BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
        var fields = type.GetField("fields", hidden)?.GetValue(null) as DataField[];
        if (fields == null) return type.GetProperties().Select(each => pair(Camel(each.Name), each.GetValue(value)));
        // A generated class declares what it stores first, in the order of its fields. A choice is an enum, then its text.
        var stored = type.GetProperties(hidden | BindingFlags.Public).OrderBy(each => each.MetadataToken).Where(each => !HoldsEnum(each.PropertyType));
        return fields.Zip(stored, (field, property) => pair(field.Name, property.GetValue(value)));
    }

    static bool HoldsEnum(Type type) => type.IsEnum || type.GetGenericArguments().Any(HoldsEnum);
}
