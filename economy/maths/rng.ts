import { STRIDE, scramble } from "./scramble.js";
export { LARGEST_WORD, wordsOf, generator };
// --- shop-runtime.ts gets what follows ---
// The seeded generator behind the summon circle and loot.
const LARGEST_WORD = 0xffffffff;

function wordsOf(id: string): number[] {
  return Array.from(id, (letter) => letter.codePointAt(0) as number);
}

/** Fractions from 0 up to but not including 1, decided by these 32-bit words. */
function generator(words: readonly number[]): () => number {
  let state = 0;
  for (const word of words) state = scramble((state + STRIDE) ^ word);
  return () => {
    state = (state + STRIDE) >>> 0;
    return scramble(state) / 0x100000000;
  };
}
