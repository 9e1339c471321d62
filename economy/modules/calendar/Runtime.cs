namespace Shopsmith
{
    using System;
    using System.Collections.Concurrent;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using Newtonsoft.Json.Linq;

    // The calendar: the data at a time, for a player. The caller has the clock. Data without a calendar never changes.
    public sealed partial class ShopData
    {
        private volatile EventCalendar calendar;

        private EventCalendar ReadCalendar() => calendar ?? (calendar = new EventCalendar(this, copyOfJson()));

        /// <summary>
        /// The data at a time, in milliseconds since 1970. Without a player, only the events for everyone hold.
        /// Within one period, players who are in the same events get the very same object.
        /// </summary>
        public ShopData DataAt(long now, string player = null) => ReadCalendar().DataAt(now, player);

        /// <summary>The first time after now at which an event that changes this player's data starts or ends, or null.</summary>
        public long? NextChange(long now, string player = null) => ReadCalendar().NextChange(now, player);

        /// <summary>The ids of the events that hold for this player, such as for a banner, or to log the arm of a test.</summary>
        public IReadOnlyList<string> EventsAt(long now, string player = null) => ReadCalendar().EventsAt(now, player);
    }

    internal sealed class EventCalendar
    {
        private readonly ShopData data;
        private readonly List<Patch> patches;
        // All of them, and those that change the data.
        private readonly List<Entry> events, changing;
        private volatile Stretch last;

        public EventCalendar(ShopData data, JObject json)
        {
            this.data = data;
            patches = (json["EVENT_PATCHES"] ?? new JArray()).Select(row => new Patch(row)).ToList();
            events = (json["EVENTS"] ?? new JArray()).Select(row => new Entry(row)).ToList();
            var named = new HashSet<string>(patches.SelectMany(patch => patch.Events));
            changing = events.Where(each => named.Contains(each.Id)).ToList();
        }

        public ShopData DataAt(long now, string player)
        {
            var stretch = last;
            if (stretch == null || now < stretch.Start || now >= stretch.End) last = stretch = new Stretch(changing, now);
            var tests = "";
            foreach (var test in stretch.Tests) tests += test.Takes(player) ? "1" : "0";
            return stretch.Results.TryGetValue(tests, out var known)
                ? known
                : stretch.Results.GetOrAdd(tests, Patched(IdsOf(changing, now, player)));
        }

        public long? NextChange(long now, string player) =>
            TimesOf(changing.Where(each => each.Takes(player))).Where(time => time > now).Min(time => (long?)time);

        public IReadOnlyList<string> EventsAt(long now, string player) => IdsOf(events, now, player);

        private static List<string> IdsOf(List<Entry> among, long now, string player) =>
            among.Where(each => each.IsOn(now) && each.Takes(player)).Select(each => each.Id).ToList();

        private static IEnumerable<long> TimesOf(IEnumerable<Entry> among) =>
            among.SelectMany(each => each.End == null ? new[] { each.Start } : new[] { each.Start, each.End.Value });

        private ShopData Patched(List<string> holding)
        {
            // A later patch takes the place of an earlier one with the same path.
            var byPath = patches.Where(patch => patch.Events.All(holding.Contains)).IndexBy(patch => string.Join("\0", patch.Path));
            var standing = byPath.Values.Where(patch => patch.How != "usual").ToList();
            return standing.Count == 0 ? data : data.Edited(root => Lay(standing, root));
        }

        private static void Lay(List<Patch> standing, JToken root)
        {
            // All are found first, since a path counts the rows that another hides.
            var places = standing.Select(patch => patch.Path.Aggregate(root, Member)).ToList();
            for (var at = 0; at < places.Count; at++)
            {
                if (standing[at].Json != null) places[at].Replace(JToken.Load(new ExactJsonReader(standing[at].Json)));
                else (places[at].Parent is JProperty ? places[at].Parent : places[at]).Remove();
            }
        }

        private static JToken Member(JToken parent, string step) =>
            parent is JArray ? parent[int.Parse(step, Check.Plain)] : parent[step];

        private sealed class Patch
        {
            public readonly string[] Events, Path;
            public readonly string How, Json;

            public Patch(JToken row)
            {
                Events = row["events"].Values<string>().ToArray();
                Path = row["path"].Values<string>().ToArray();
                How = (string)row["how"];
                Json = (string)row["json"];
            }
        }

        private sealed class Entry
        {
            public readonly string Id;
            public readonly long Start;
            public readonly long? End;
            private readonly double share;

            public Entry(JToken row)
            {
                Id = (string)row["id"];
                Start = Milliseconds(row["starts"]);
                End = (string)row["ends"] == null ? (long?)null : Milliseconds(row["ends"]);
                share = (double)row["share"];
            }

            public bool IsTest => share < 100;

            public bool IsOn(long now) => Start <= now && (End == null || now < End);

            public bool Takes(string player) =>
                !IsTest || (player != null && new Generator(new long[0], Id + "/" + player).NextFraction() * 100 < share);

            private static long Milliseconds(JToken time) =>
                DateTimeOffset.Parse((string)time, Check.Plain, DateTimeStyles.AssumeUniversal).ToUnixTimeMilliseconds();
        }

        /// <summary>From one start or end of an event to the next.</summary>
        private sealed class Stretch
        {
            public readonly long Start, End;
            public readonly Entry[] Tests;
            // By the tests that a player is in.
            public readonly ConcurrentDictionary<string, ShopData> Results = new ConcurrentDictionary<string, ShopData>();

            public Stretch(List<Entry> changing, long now)
            {
                Start = TimesOf(changing).Where(time => time <= now).DefaultIfEmpty(long.MinValue).Max();
                End = TimesOf(changing).Where(time => time > now).DefaultIfEmpty(long.MaxValue).Min();
                Tests = changing.Where(each => each.IsTest && each.IsOn(now)).ToArray();
            }
        }
    }
}
