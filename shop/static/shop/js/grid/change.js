// What the designer has entered and the server does not have yet.
import { savedRowBelow } from "./row-order.js";
import { cellKey, newUid, sheet } from "./sheet.js";

/** Cells that are saved together or not at all. */
export class Change {
  /** @type {Map<string, Map<string, TypedCell>>} By uid, then by column name. */
  rows = new Map();
  /** @type {Set<string>} Rows to leave out of the refused changes that this one joins. */
  dropped = new Set();
  /** @type {Change[]} The changes that this one was joined from. */
  parts = [];
  /** @type {Problem[]} */
  problems = [];
  /** @type {Map<string, string>} */
  problemByCell = new Map();
  token = newUid();

  /** @param {string} reason */
  constructor(reason) {
    this.reason = reason;
  }

  /** @param {string} uid @param {string} name @param {TypedCell} cell */
  set(uid, name, cell) {
    if (!this.rows.has(uid)) this.rows.set(uid, new Map());
    this.rows.get(uid).set(name, cell);
  }

  /** @returns {Generator<ChangedCell>} */
  *[Symbol.iterator]() {
    for (const [uid, cells] of this.rows) for (const [name, cell] of cells) yield [uid, name, cell];
  }

  /** @param {Map<string, string>} renamed */
  followColumns(renamed) {
    for (const [uid, cells] of this.rows)
      this.rows.set(uid, new Map([...cells].map(([name, cell]) => [renamed.get(name) ?? name, cell])));
    this.refuse(this.problems.map((each) => ({ ...each, column: renamed.get(each.column) ?? each.column })));
  }

  /** @param {Change} other */
  overlaps(other) {
    /** @param {ChangedCell} cell */
    const shares = ([uid, name]) => other.rows.has(uid) && (sheet.rows.get(uid).local || other.rows.get(uid).has(name));
    return [...this].some(shares) || [...this.dropped].some((uid) => other.rows.has(uid));
  }

  /** One change of the earlier ones and then this. They stay as they are, for undo to go back to.
   * @param {Change[]} earlier */
  joinedTo(earlier) {
    if (!earlier.length) return this;
    const whole = new Change(this.reason || (earlier.find(({ reason }) => reason)?.reason ?? ""));
    whole.token = this.token;
    whole.parts = [...earlier.flatMap((change) => [...change.parts, change]), this];
    // New rows get their positions in this order.
    for (const part of [...earlier, this]) {
      for (const [uid, name, cell] of part) if (!this.dropped.has(uid)) whole.set(uid, name, cell);
    }
    return whole;
  }

  /** @param {Problem[]} problems */
  refuse(problems) {
    this.problems = problems;
    this.problemByCell = new Map(problems.map(({ uid, column, message }) => [cellKey(uid, column), message]));
  }

  edits() {
    return [...this.rows].map(([uid, cells]) => ({
      op: sheet.rows.get(uid).local ? "add" : "update",
      uid,
      ...(sheet.rows.get(uid).above && { above: savedRowBelow(uid) }),
      values: Object.fromEntries([...cells].map(([name, { text }]) => [name, text])),
      seen: Object.fromEntries([...cells].map(([name, { base }]) => [name, base.value])),
    }));
  }
}
