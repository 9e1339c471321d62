namespace Shopsmith
{
    using System.IO;
    using Newtonsoft.Json;

    /// <summary>Newtonsoft's reader, but text that looks like a date stays text, and a fraction is the nearest double.</summary>
    internal sealed class ExactJsonReader : JsonTextReader
    {
        // Newtonsoft does not tell how a number was written, so each fraction is found in the text again.
        private readonly string text;
        private int searched;
        private object fraction;

        public ExactJsonReader(string text) : base(new StringReader(text))
        {
            this.text = text;
            DateParseHandling = DateParseHandling.None;
        }

        public override object Value => TokenType == JsonToken.Float ? fraction : base.Value;

        public override bool Read()
        {
            if (!base.Read()) return false;
            // What Newtonsoft allows beyond JSON would lead the search for fractions astray.
            if (TokenType == JsonToken.Comment || QuoteChar == '\'') throw new JsonReaderException("JSON has no comments or single quotes.");
            if (TokenType == JsonToken.Float) fraction = NextFraction();
            return true;
        }

        private double NextFraction()
        {
            if (double.IsNaN((double)base.Value) || double.IsInfinity((double)base.Value)) searched = text.Length;
            for (var at = searched; at < text.Length; at++)
            {
                if (text[at] == '"')
                {
                    for (at++; at < text.Length && text[at] != '"'; at++) if (text[at] == '\\') at++;
                }
                else if (IsDigit(text[at]))
                {
                    int start = at, exponentAt = 0;
                    while (at < text.Length && IsDigit(text[at])) at++;
                    var point = at;
                    for (; at < text.Length && (IsDigit(text[at]) || ".eE+-".IndexOf(text[at]) >= 0); at++)
                        if (text[at] == 'e' || text[at] == 'E') exponentAt = at;
                    if (at == point) continue;
                    searched = at;
                    var size = exponentAt == 0 && at - start <= 16 ? Short(start, point, at) : Long(start, at);
                    return start > 0 && text[start - 1] == '-' ? -size : size;
                }
            }
            throw new JsonReaderException("The number at " + Path + " is not one that JSON has.");
        }

        private static bool IsDigit(char letter) => letter >= '0' && letter <= '9';

        /// <summary>Up to 15 digits are exact in a double, so the one division is the only rounding.</summary>
        private double Short(int start, int point, int end)
        {
            long digits = 0;
            for (var at = start; at < end; at++) if (at != point) digits = digits * 10 + (text[at] - '0');
            return digits / Amount.PowersOfTen[end - point - 1];
        }

        private double Long(int start, int end)
        {
            if (Amount.TryParse(text.Substring(start, end - start), out var exact)) return exact.ToDouble();
            throw new JsonReaderException("The number at " + Path + " is out of range.");
        }
    }
}
