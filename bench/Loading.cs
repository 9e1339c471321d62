// Prints the median seconds of ShopData.Parse and of Newtonsoft's JObject.Parse on one file, and the rows that were read.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using Shopsmith;

public static class Loading
{
    public static void Main()
    {
        var text = File.ReadAllText("shop-data.json");
        var works = new Func<object>[] { () => new Shop(ShopData.Parse(text)), () => JObject.Parse(text) };
        var times = new[] { new List<double>(), new List<double>() };
        for (var turn = 0; turn < 6; turn++)
        {
            GC.Collect();
            var clock = Stopwatch.StartNew();
            works[turn % 2]();
            times[turn % 2].Add(clock.Elapsed.TotalSeconds);
        }
        var data = ShopData.Parse(text);
        foreach (var own in times) Console.WriteLine(own.OrderBy(each => each).ElementAt(1).ToString(CultureInfo.InvariantCulture));
        Console.WriteLine(data.ItemDefs.Count + data.Monsters.Count);
    }
}
