// The points of one column charted against another.
const SQUARES_ALONG_AN_AXIS = 120;
const MOST_POINTS = 3000;

/** Without the rows that lack a number on either axis.
 * @param {[uid: string, x: Value, y: Value][]} rows @returns {Point[]} */
export function pointsOf(rows) {
  const numberOf = (/** @type {Value} */ value) => (value === null || value === "" ? Number.NaN : Number(value));
  const points = rows.map(([uid, x, y]) => ({ uid, x: numberOf(x), y: numberOf(y) }));
  return points.filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y));
}

/** Those that are new, or have moved.
 * @param {Point[]} now @param {Point[]} before */
export function changedPoints(now, before) {
  const old = new Map(before.map((point) => [point.uid, point]));
  return now.filter(({ uid, x, y }) => old.get(uid)?.x !== x || old.get(uid).y !== y);
}

/** Of very many points, one in each small square: the others would lie under it, and no outlier is lost.
 * @param {Point[]} points @param {boolean} logarithmic */
export function thinned(points, logarithmic) {
  if (points.length <= MOST_POINTS) return points;
  /** @param {number[]} values */
  const squares = (values) => {
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    return values.map((value) => Math.round(((value - low) / (high - low || 1)) * SQUARES_ALONG_AN_AXIS));
  };
  const across = squares(points.map(({ x }) => x));
  const up = squares(points.map(({ y }) => (logarithmic && y > 0 ? Math.log(y) : y)));
  return [...new Map(points.map((point, at) => [across[at] * (SQUARES_ALONG_AN_AXIS + 1) + up[at], point])).values()];
}
