// What the designer has entered and the server does not have yet.
import { cellKey, newUid, sheet } from "./sheet.js";

/** Cells that are saved together or not at all. */
export class Change {
  // uid -> column name -> { text, base }. `base.value` is what the designer saw; a cell's unsaved edits share one base.
  rows = new Map();
  // Rows to leave out of the refused changes that this one joins.
  dropped = new Set();
  // The changes that this one was joined from.
  parts = [];
  problems = [];
  problemByCell = new Map();
  token = newUid();

  constructor(reason) {
    this.reason = reason;
  }

  set(uid, name, cell) {
    if (!this.rows.has(uid)) this.rows.set(uid, new Map());
    this.rows.get(uid).set(name, cell);
  }

  *[Symbol.iterator]() {
    for (const [uid, cells] of this.rows) for (const [name, cell] of cells) yield [uid, name, cell];
  }

  overlaps(other) {
    const shares = ([uid, name]) => other.rows.has(uid) && (sheet.rows.get(uid).local || other.rows.get(uid).has(name));
    return [...this].some(shares) || [...this.dropped].some((uid) => other.rows.has(uid));
  }

  /** One change of the earlier ones and then this. They stay as they are, for undo to go back to. */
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

  refuse(problems) {
    this.problems = problems;
    this.problemByCell = new Map(problems.map(({ uid, column, message }) => [cellKey(uid, column), message]));
  }

  edits() {
    return [...this.rows].map(([uid, cells]) => ({
      op: sheet.rows.get(uid).local ? "add" : "update",
      uid,
      values: Object.fromEntries([...cells].map(([name, { text }]) => [name, text])),
      seen: Object.fromEntries([...cells].map(([name, { base }]) => [name, base.value])),
    }));
  }
}
