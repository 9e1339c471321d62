// Which of a row's cells exist. A wide table has only those that can be seen, or every key would restyle thousands.
const MOST_ALWAYS_DRAWN = 30;
// The window moves in steps of this, and reaches at least one step past either edge.
const STEP_PX = 200;

/** In order: the columns that stay in view, and those around the part that is scrolled to. Each has its distance from
 * the first column, and the width of those left out before it.
 * @param {number[]} widths @param {(index: number) => boolean} staysInView @param {number} scrolled @param {number} room
 * @returns {Slot[]} */
export function slotsFor(widths, staysInView, scrolled, room) {
  const from = (Math.floor(scrolled / STEP_PX) - 1) * STEP_PX;
  const to = from + room + 3 * STEP_PX;
  const slots = [];
  let [left, gap] = [0, 0];
  for (const [index, width] of widths.entries()) {
    const isDrawn = widths.length <= MOST_ALWAYS_DRAWN || staysInView(index) || (left + width > from && left < to);
    if (isDrawn) slots.push({ index, left, width, gap });
    gap = isDrawn ? 0 : gap + width;
    left += width;
  }
  return slots;
}
