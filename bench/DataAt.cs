// Prints the median seconds of the first DataAt in each period, and of a later one for another player.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using Shopsmith;

public static class Timing
{
    public static void Main(string[] times)
    {
        var data = ShopData.Parse(File.ReadAllText("shop-data.json"));
        var players = Enumerable.Range(0, 2000).Select(number => "player" + number).ToList();
        List<double> first = new List<double>(), later = new List<double>();
        foreach (var now in times.Select(long.Parse).Distinct())
        {
            var clock = Stopwatch.StartNew();
            data.DataAt(now, "first");
            first.Add(clock.Elapsed.TotalSeconds);
            clock.Restart();
            foreach (var player in players) data.DataAt(now + 1, player);
            later.Add(clock.Elapsed.TotalSeconds / players.Count);
        }
        foreach (var own in new[] { first, later })
            Console.WriteLine(own.OrderBy(each => each).ElementAt(own.Count / 2).ToString(CultureInfo.InvariantCulture));
    }
}
