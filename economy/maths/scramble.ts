export { STRIDE, scramble };
// --- shop-runtime.ts gets what follows ---
// The mix behind the seeded generator, and behind the draw of a test's players.
const STRIDE = 0x9e3779b9;

function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
  return (word ^ (word >>> 15)) >>> 0;
}
