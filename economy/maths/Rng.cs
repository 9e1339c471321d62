namespace Shopsmith
{
    /// <summary>The seeded generator behind the summon circle and loot.</summary>
    internal sealed class Generator
    {
        public const long LargestWord = 0xffffffff;
        private const uint Stride = 0x9e3779b9;
        private uint state;

        /// <summary>Decided by these 32-bit words, and then by each code point of the id.</summary>
        public Generator(long[] words, string id)
        {
            foreach (var word in words) Take(word);
            for (var at = 0; at < id.Length; at++)
                Take(char.IsSurrogatePair(id, at) ? char.ConvertToUtf32(id, at++) : id[at]);
        }

        /// <summary>From 0 up to but not including 1.</summary>
        public double NextFraction() => Scramble(state = unchecked(state + Stride)) / 4294967296.0;

        private void Take(long word) => state = Scramble(unchecked(state + Stride) ^ (uint)word);

        private static uint Scramble(uint word)
        {
            word = unchecked((word ^ (word >> 16)) * 0x21f0aaad);
            word = unchecked((word ^ (word >> 15)) * 0x735a2d97);
            return word ^ (word >> 15);
        }
    }
}
