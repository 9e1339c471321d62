// What the designer has corrected in the proposed tables. shop/views/files/new_tables.py reads it.

/** @typedef {{ type?: string, entry_type?: string, references?: string, none_mark?: string, skip?: boolean }} Fields */
/** @typedef {{ skip?: boolean, title?: string, header_row?: string, skip_rows?: string }} Typed */
/** @typedef {Typed & { keep_comments?: boolean, key?: number[] }} Reading */
/** @typedef {Reading & { headers: string[], columns: Record<number, Fields> }} TableCorrections */

export class Corrections {
  /** @type {Map<string, TableCorrections>} */
  #bySheet = new Map();

  /** @param {string} sheet */
  of(sheet) {
    if (!this.#bySheet.has(sheet)) this.#bySheet.set(sheet, { headers: [], columns: {} });
    return this.#bySheet.get(sheet);
  }

  /** Columns go by their place, so when a mended file has moved some, their corrections move too.
   * @param {string} sheet @param {string[]} headers @returns {boolean} Whether a correction moved. */
  follow(sheet, headers) {
    const table = this.of(sheet);
    const places = () => JSON.stringify([table.key, table.columns]);
    const [before, old] = [places(), table.headers];
    /** @param {number} index */
    const placeOf = (index) => {
      if (headers[index] === old[index]) return index;
      if (headers.includes(old[index])) return headers.indexOf(old[index]);
      // Renamed, unless another column has taken its place.
      return index < headers.length && !old.includes(headers[index]) ? index : -1;
    };
    const moved = Object.entries(table.columns).map(([index, fields]) => [placeOf(Number(index)), fields]);
    const key = table.key?.map(placeOf);
    table.columns = Object.fromEntries(moved.filter(([index]) => index !== -1));
    table.key = key?.includes(-1) ? undefined : key;
    table.headers = headers;
    return places() !== before;
  }

  clear() {
    this.#bySheet.clear();
  }

  toJSON() {
    return Object.fromEntries([...this.#bySheet].map(([sheet, { headers, ...corrected }]) => [sheet, corrected]));
  }
}
